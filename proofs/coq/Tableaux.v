(** What every reachable tableau satisfies, under any rule, and the two ways in which elimination ends. *)

Require Import Reals Lra Lia Classical.
Require Import Exactrec.Statements Exactrec.Basics Exactrec.Substitution.
Open Scope R_scope.

Definition unit_vector (j : nat) : vector := fun l => if l =? j then 1 else 0.

Lemma dot_unit n a j : (j < n)%nat -> dot n a (unit_vector j) = a j.
Proof.
  intros bounded. unfold dot, unit_vector. rewrite (sum_single n _ j bounded), Nat.eqb_refl; [ring |].
  intros i _ ->%Nat.eqb_neq. ring.
Qed.

Section System.
  Variable sys : system.
  Local Notation n := (width sys).
  Local Notation k := (height sys).

  Definition given i := row_of (line sys i).

  Lemma inequalities_only t : reachable sys t -> each i < k, rel (line sys i) = Ge \/ rel (line sys i) = Gt.
  Proof. induction 1 as [signs [senses _] |]; assumption. Qed.

  (** A tableau is the given system in other coordinates. *)
  Lemma same_slacks t : reachable sys t -> forall ε y i, slack n ε (rows t i) y = slack n ε (given i) (unknowns t ε y).
  Proof. induction 1; intros; simpl; [easy |]. now rewrite slack_rewritten. Qed.

  Lemma unknowns_onto t : reachable sys t -> forall ε x, exists y, unknowns t ε y = x.
  Proof.
    induction 1 as [| t r j _ IH _ _ pivot]; intros ε x; simpl; [eauto |].
    destruct (IH ε x) as [y <-]. destruct (nine_bijective n ε _ j pivot y) as (y' & <- & _). eauto.
  Qed.

  (** The row that a column holds says just that the column's variable is non-negative. *)
  Lemma basis_row t j i : reachable sys t -> (j < n)%nat -> basis t j = Some i ->
    (i < k)%nat /\ exists scale, scale > 0 /\ forall ε y, slack n ε (rows t i) y = scale * y j.
  Proof.
    intros reached column. induction reached as [signs [_ declared] | t r l _ IH ? ? pivot]; simpl.
    - intros (bounded & weak & null & coefficients)%declared; [| easy]. split; [easy |].
      exists 1. split; [lra |]. intros ε y. unfold slack. simpl. rewrite weak, null, <- (dot_unit n y j column).
      rewrite (dot_comm n y). unfold dot. rewrite (sum_ext n _ (fun l => unit_vector j l * y l)); [ring |].
      intros l ?. now rewrite coefficients.
    - destruct (Nat.eqb_spec j l) as [-> | other].
      + intros [= <-]. split; [easy |]. exists (Rabs (coef (rows t r) l)).
        split; [now apply Rabs_pos_lt | intros; now apply slack_of_pivot_row].
      + intros (bounded & scale & positive & form)%IH. split; [easy |]. exists scale. split; [easy |].
        intros. now rewrite slack_rewritten, form, nine_elsewhere.
  Qed.

  Lemma basis_slack t j i : reachable sys t -> (j < n)%nat -> basis t j = Some i ->
    coef (rows t i) j > 0 /\ forall ε y, slack n ε (rows t i) y = coef (rows t i) j * y j.
  Proof.
    intros reached column held. destruct (basis_row t j i reached column held) as (_ & scale & positive & form).
    enough (coef (rows t i) j = scale) as -> by easy.
    generalize (form 0 zero) (form 0 (unit_vector j)). unfold slack. rewrite dot_zero, dot_unit by easy.
    unfold zero, unit_vector. rewrite Nat.eqb_refl. lra.
  Qed.

  Lemma basis_column t j l i :
    reachable sys t -> (j < n)%nat -> (l < n)%nat -> basis t j = Some i -> basis t l = Some i -> j = l.
  Proof.
    intros reached Hj Hl [positive by_j]%basis_slack [_ by_l]%basis_slack; try easy.
    generalize (by_j 0 (unit_vector j)). rewrite by_l. unfold unit_vector. rewrite Nat.eqb_refl.
    destruct (Nat.eqb_spec l j); [easy | lra].
  Qed.

  Lemma basis_tight t i ε : reachable sys t -> in_basis sys t i -> slack n ε (rows t i) zero = 0.
  Proof.
    intros reached (j & column & held). destruct (basis_slack t j i reached column held) as [_ ->]. apply Rmult_0_r.
  Qed.

  Lemma residual_outside_basis t r : reachable sys t -> residual (rows t r) -> ~ in_basis sys t r.
  Proof.
    intros reached [ε fails]%(residual_fails n)%small_witness inside. rewrite basis_tight in fails by easy. lra.
  Qed.

  Lemma unusable t r j : ~ usable t r j -> coef (rows t r) j <= 0 /\ (basis t j = None -> coef (rows t r) j = 0).
  Proof. unfold usable. intros [? ?]%not_or_and. split; [lra |]. intros free. apply NNPP. tauto. Qed.

  (** * No residual: zero gives a solution *)

  Lemma solution_at_end (kept : nat -> Prop) t :
    reachable sys t -> (each i < k, kept i -> ~ residual (rows t i)) -> ends_with_solution sys kept t.
  Proof.
    intros reached none. split; [easy |]. apply small_each. intros i bounded. apply small_if. intros is_kept.
    apply (small_weaken _ _ (other_rows_hold n _ (none i bounded is_kept))). intros ε positive.
    rewrite same_slacks by easy. unfold slack, satisfies. simpl.
    destruct (inequalities_only t reached i bounded) as [-> | ->]; lra.
  Qed.

  (** * A residual with no usable column: its multipliers are a certificate *)

  Section Stuck.
    Variables (t : tableau) (r : nat).
    Hypotheses (reached : reachable sys t) (bounded : (r < k)%nat) (stuck : each j < n, ~ usable t r j).
    Local Notation m := (multipliers sys t r).

    Lemma multipliers_nonneg i : 0 <= m i.
    Proof.
      apply Rplus_le_le_0_compat; [destruct (i =? r); lra |]. apply sum_nonneg. intros j column.
      unfold rank. destruct (basis t j) as [held |] eqn:holds; simpl; [| lra].
      destruct (Nat.eqb_spec held i) as [-> |]; [| lra].
      destruct (unusable _ _ _ (stuck j column)), (basis_slack t j i reached column holds).
      apply Rle_mult_inv_pos; lra.
    Qed.

    (** The basis rows cancel the left side of row r. *)
    Lemma weighted_slacks ε y : Σ i < k, m i * slack n ε (rows t i) y = slack n ε (rows t r) zero.
    Proof.
      set (s i := slack n ε (rows t i) y).
      set (w i j := if rank t j =? S i then - coef (rows t r) j / coef (rows t i) j else 0).
      rewrite (sum_ext k _ (fun i => s i * unit_vector r i + Σ j < n, s i * w i j))
        by (intros; rewrite sum_scale; unfold multipliers, unit_vector, s, w; ring).
      rewrite sum_plus, sum_swap. fold (dot k s (unit_vector r)). rewrite dot_unit by easy.
      rewrite (sum_ext n _ (fun j => -1 * (coef (rows t r) j * y j))).
      { rewrite sum_scale, slack_at_zero. unfold s, slack, dot. ring. }
      intros j column. unfold w, rank. destruct (basis t j) as [held |] eqn:holds; simpl.
      - destruct (basis_row t j held reached column holds) as [inside _].
        destruct (basis_slack t j held reached column holds) as [positive form].
        rewrite (sum_single k _ held inside), Nat.eqb_refl; [unfold s; rewrite form; field; lra |].
        intros i _ ->%not_eq_sym%Nat.eqb_neq. ring.
      - destruct (unusable _ _ _ (stuck j column)) as [_ ->]; [| easy]. rewrite sum_zero; intros; ring.
    Qed.

    (** The same in the given unknowns, as an identity in x and ε. *)
    Lemma weighted_lines ε x :
      dot n (fun l => Σ i < k, m i * coef (given i) l) x
      - (Σ i < k, m i * bound (given i)) - ε * (Σ i < k, m i * eps (given i))
      = - (bound (rows t r) + eps (rows t r) * ε).
    Proof.
      destruct (unknowns_onto t reached ε x) as [y <-].
      rewrite <- (slack_at_zero n), <- (weighted_slacks ε y), <- dot_combination.
      generalize k. intros count. induction count as [| i IH]; cbn [sum]; [ring |].
      rewrite <- IH, same_slacks by easy. unfold slack, dot. ring.
    Qed.

    Lemma certificate_at_end : residual (rows t r) -> certificate m sys.
    Proof.
      intros is_residual.
      assert (unturned : forall f, Σ i < k, m i * turn (line sys i) * f i = Σ i < k, m i * f i).
      { intros f. apply sum_ext. intros i Hi. unfold turn.
        destruct (inequalities_only t reached i Hi) as [-> | ->]; ring. }
      pose proof (weighted_lines 0 zero) as bounds. pose proof (weighted_lines 1 zero) as epsilons.
      rewrite dot_zero in bounds, epsilons. cbn [given row_of bound] in bounds, epsilons.
      unfold certificate. rewrite unturned. repeat split.
      - intros i _. right. apply Rle_ge, multipliers_nonneg.
      - intros l column. rewrite unturned. generalize (weighted_lines 0 (unit_vector l)).
        rewrite dot_unit by easy. cbn [given row_of bound coef]. lra.
      - destruct is_residual as [positive | [level positive]]; [left; lra | right]. split; [lra |].
        apply NNPP. intros no_strict_row. rewrite (sum_zero k (fun i => m i * eps _)) in epsilons; [lra |].
        intros i Hi. destruct (multipliers_nonneg i) as [weight | <-]; [| ring].
        simpl. destruct (rel (line sys i)) eqn:sense; try ring. destruct no_strict_row. unfold strict. eauto.
    Qed.
  End Stuck.
End System.
