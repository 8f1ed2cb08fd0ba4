(** The tangent of π/n. *)

Require Import Reals Lra.
Require Import Exactrec.Statements.
Open Scope R_scope.

Lemma angle_bounds (least n : nat) : (0 < least <= n)%nat -> 0 < INR n /\ 0 < PI / INR n <= PI / INR least.
Proof.
  intros [positive%lt_0_INR larger%le_INR]. pose proof PI_RGT_0.
  repeat split; [lra | apply Rdiv_lt_0_compat; lra |]. apply Rmult_le_compat_l, Rinv_le_contravar; lra.
Qed.

Theorem below_one : tan_below_one_from_5.
Proof.
  intros n large. destruct (angle_bounds 5 n) as [_ angle]; [auto with arith |]. simpl in angle.
  rewrite <- tan_PI4. apply tan_increasing; lra.
Qed.

(** By the mean value theorem, tan x = (1 + tan² c)·x for some c between 0 and x. *)
Lemma tan_above_angle x : 0 < x < PI / 2 -> x < tan x.
Proof.
  intros acute. destruct (MVT_cor2 tan (fun c => 1 + tan c ^ 2) 0 x) as (c & slope & between); [lra | |].
  - intros c ?. assert (inside : - PI / 2 < c < PI / 2) by lra.
    apply (derive_pt_eq_1 _ _ _ (derivable_pt_tan c inside)), derive_pt_tan.
  - rewrite tan_0 in slope. assert (0 < tan c ^ 2) by (apply pow_lt, tan_gt_0; lra). nra.
Qed.

Theorem exceeds_circle : polygon_exceeds_circle.
Proof.
  intros n large. destruct (angle_bounds 3 n) as [positive angle]; [auto with arith |]. simpl in angle.
  assert (PI / INR n < tan (PI / INR n)) by (apply tan_above_angle; lra).
  assert (INR n * (PI / INR n) = PI) by (field; lra). nra.
Qed.

Theorem none_fixed : no_fixed_polygon.
Proof.
  intros n exceeds%exceeds_circle. unfold criterion. pose proof PI_RGT_0.
  set (excess := INR n / PI * tan (PI / INR n) - 1).
  assert (excess * PI = INR n * tan (PI / INR n) - PI) by (unfold excess; field; lra).
  assert (positive : excess > 0) by nra.
  destruct (archimed_cor1 excess positive) as (N0 & too_many & ?%lt_0_INR). exists N0. intros N more%le_INR.
  assert (INR N0 * / INR N0 = 1) by (field; lra). nra.
Qed.
