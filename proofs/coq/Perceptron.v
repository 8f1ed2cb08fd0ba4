(** The mistake bound: u·w grows at least linearly and ‖w‖² at most linearly, and Cauchy-Schwarz compares them. *)

Require Import Reals Lra.
Require Import Exactrec.Statements Exactrec.Basics.
Open Scope R_scope.

Lemma progress_and_growth n w0 ρ θ z u R2 M :
  mistakes n w0 ρ θ z u R2 M ->
  let w := weights w0 ρ z M in
  dot n u w >= dot n u w0 + ρ * INR M /\ dot n w w <= dot n w0 w0 + INR M * (ρ² * R2 + 2 * ρ * θ).
Proof.
  intros (rate & _ & _ & each_mistake). cbv zeta. unfold Rsqr.
  induction M; [simpl; lra |].
  apply below_succ in each_mistake as [earlier%IHM (wrong & separated & short)].
  rewrite S_INR. cbn [weights]. rewrite dot_square_shift, dot_shift.
  assert (0 < ρ * ρ) by nra. split; nra.
Qed.

Lemma below_root x h d : (x - h)² <= d -> x <= h + sqrt d.
Proof. intros H%sqrt_le_1_alt. rewrite sqrt_Rsqr_abs in H. pose proof (Rle_abs (x - h)). lra. Qed.

Theorem mistake_bound : perceptron_mistake_bound.
Proof.
  intros n w0 ρ θ z u R2 M H w growth h.
  destruct (progress_and_growth _ _ _ _ _ _ _ _ H) as [progress length]. fold w growth in progress, length.
  destruct H as (rate & margin & radius & _). repeat split; [easy.. |].
  pose proof (cauchy_schwarz n u w) as at_end. pose proof (cauchy_schwarz n u w0) as at_start.
  pose proof (dot_nonneg n u). pose proof (pos_INR M).
  assert (0 <= growth) by (pose proof (Rle_0_sqr ρ); unfold growth; nra).
  set (U := dot n u u) in *. set (W := dot n w0 w0) in *. set (a := dot n u w0) in *. set (x := ρ * INR M) in *.
  assert (0 <= x) by (unfold x; nra).
  assert (quadratic : (a + x) * (a + x) <= U * W + U * (INR M * growth)).
  { destruct (Rle_lt_dec 0 (a + x)).
    - assert ((a + x) * (a + x) <= dot n u w * dot n u w) by (apply Rmult_le_compat; lra).
      assert (U * dot n w w <= U * (W + INR M * growth)) by now apply Rmult_le_compat_l.
      lra.
    - assert (0 <= U * (INR M * growth)) by now repeat apply Rmult_le_pos.
      assert (0 <= x * - (2 * a + x)) by (apply Rmult_le_pos; lra). lra. }
  replace (U * (INR M * growth)) with (2 * (h + a) * x) in quadratic by (unfold h, x; field; lra).
  replace (INR M) with (x / ρ) by (unfold x; field; lra).
  apply Rmult_le_compat_r; [left; now apply Rinv_0_lt_compat |].
  apply below_root. unfold Rsqr. lra.
Qed.
