(** The least-index rule cannot cycle, and so ends.

    The argument is Bland's. In a cycle, let q be the largest row that changes status; it both enters and leaves the
    basis. When it enters, it is the first residual, so at that moment's point x the kept rows before q hold and q
    fails. When it leaves, it is the first usable column of some residual r < q. Evaluate that row r at x:
    free columns have coefficient 0; the rows before q have coefficient ≤ 0 and slack ≥ 0; q has coefficient > 0 and
    slack < 0; the rows after q never left the basis, so their slack is 0. Hence r fails at x, although r < q. *)

Require Import Reals List Lra Lia Classical.
Require Import Exactrec.Statements Exactrec.Basics Exactrec.Substitution Exactrec.Tableaux.
Open Scope R_scope.

Section Rule.
  Variables (sys : system) (kept : nat -> Prop).
  Local Notation n := (width sys).
  Local Notation k := (height sys).

  (** * One step *)

  Lemma step_reachable t t' : reachable sys t -> step sys kept t t' -> reachable sys t'.
  Proof.
    intros reached (r & j & [? _] & (? & can_raise & _) & ->). apply by_nine; try easy.
    destruct can_raise as [? | [_ ?]]; lra.
  Qed.

  Lemma pivot_enters t r j : (j < n)%nat -> in_basis sys (substitute sys t r j) r.
  Proof. exists j. simpl. now rewrite Nat.eqb_refl. Qed.

  Lemma entering t t' q :
    step sys kept t t' -> ~ in_basis sys t q -> in_basis sys t' q -> first_residual sys kept t q.
  Proof.
    intros (r & j & first & _ & ->) outside (l & column & held). simpl in held.
    destruct (l =? j); [congruence |]. destruct outside. now exists l.
  Qed.

  Lemma leaving t r j q : in_basis sys t q -> ~ in_basis sys (substitute sys t r j) q -> basis t j = Some q.
  Proof.
    intros (l & column & held) outside. destruct (Nat.eq_dec l j) as [<- | other%Nat.eqb_neq]; [easy |].
    destruct outside. exists l. simpl. now rewrite other.
  Qed.

  (** * The sign argument, between the tableau [a] at which q enters and the tableau [b] at which it leaves *)

  Lemma signs_disagree a b q r j :
    reachable sys a -> reachable sys b ->
    first_residual sys kept a q ->
    kept r -> residual (rows b r) -> (r < q)%nat -> least_column sys b r j -> basis b j = Some q ->
    (forall i, in_basis sys b i -> in_basis sys a i \/ (i <= q)%nat /\ kept i) ->
    False.
  Proof.
    intros reach_a reach_b (_ & _ & q_residual & earlier) r_kept r_residual before (column & can_raise & minimal)
      holds_q others.
    assert (small : for_small (fun ε => each i < q, kept i -> slack n ε (rows a i) zero >= 0)).
    { apply small_each. intros i ?. apply small_if. intros ?. now apply other_rows_hold, earlier. }
    destruct (small_witness _ (small_and _ _ small
      (small_and _ _ (residual_fails n _ q_residual) (residual_fails n _ r_residual))))
      as (ε & earlier_hold & q_fails & r_fails).
    (* y is the point of [a] in the variables of [b]. *)
    destruct (unknowns_onto sys b reach_b ε (unknowns a ε zero)) as [y same_point].
    assert (same : forall i, slack n ε (rows b i) y = slack n ε (rows a i) zero).
    { intros i. now rewrite !same_slacks, same_point. }
    assert (terms : each l < n, coef (rows b r) l * y l <= 0).
    { intros l bounded. specialize (minimal l bounded). unfold rank in minimal. rewrite holds_q in minimal.
      destruct (basis b l) as [i |] eqn:holds_i.
      - destruct (basis_slack sys b l i reach_b bounded holds_i) as [scale form].
        specialize (form ε y). rewrite same in form.
        destruct (others i) as [tight | [at_most i_kept]]; [now exists l | |].
        + rewrite basis_tight in form by easy. replace (y l) with 0 by nra. lra.
        + destruct (Nat.eq_dec i q) as [-> | other].
          * rewrite (basis_column sys b l j q) in * by easy.
            destruct can_raise as [positive | [free _]]; [| congruence]. assert (y j < 0) by nra. nra.
          * destruct (unusable b r l) as [nonpositive _]; [intros ?%minimal; lia |].
            assert (0 <= y l) by (specialize (earlier_hold i ltac:(lia) i_kept); nra). nra.
      - destruct (unusable b r l) as [_ ->]; [intros ?%minimal; lia | lra | easy]. }
    apply (sum_le n _ (fun _ => 0)) in terms. rewrite (sum_zero n (fun _ => 0)) in terms by easy.
    specialize (earlier_hold r before r_kept). rewrite <- same in earlier_hold. rewrite slack_at_zero in r_fails.
    unfold slack, dot in earlier_hold. lra.
  Qed.

  (** * Runs *)

  Lemma run_reachable t m s : run sys kept t m -> (s <= m)%nat -> reachable sys (t s).
  Proof. intros [first steps]. induction s; intros ?; [easy |]. apply (step_reachable (t s)); auto with arith. Qed.

  Section Cycle.
    Variables (t : nat -> tableau) (m : nat).
    Hypothesis running : run sys kept t m.
    Hypothesis closed : each i < k, in_basis sys (t 0%nat) i <-> in_basis sys (t m) i.

    Let changes i := exists a b, (a <= m /\ b <= m)%nat /\ ~ in_basis sys (t a) i /\ in_basis sys (t b) i.

    (** Around a cycle, whatever is false at one time and true at another becomes true in some step. *)
    Lemma around (P : nat -> Prop) a b :
      (P 0%nat -> P m) -> (a <= m /\ b <= m)%nat -> ~ P a -> P b -> some s < m, ~ P s /\ P (S s).
    Proof.
      intros back [? ?] ? ?. destruct (classic (P 0%nat)); [apply (crossing P a); auto |].
      destruct (crossing P 0 b) as (s & ? & ?); [lia | easy.. |]. exists s. split; [lia | easy].
    Qed.

    Lemma enters i : (i < k)%nat -> changes i -> some s < m, first_residual sys kept (t s) i.
    Proof.
      intros bounded (a & b & times & outside & inside).
      destruct (around (fun s => in_basis sys (t s) i) a b) as (s & during & ? & ?); [now apply closed | easy.. |].
      exists s. split; [easy |]. apply (entering _ (t (S s))); [now apply running | easy..].
    Qed.

    Lemma leaves i : (i < k)%nat -> changes i -> some s < m, in_basis sys (t s) i /\ ~ in_basis sys (t (S s)) i.
    Proof.
      intros bounded (a & b & times & outside & inside). specialize (closed i bounded).
      destruct (around (fun s => ~ in_basis sys (t s) i) b a) as (s & during & ?%NNPP & ?); [tauto.. | eauto].
    Qed.

    Lemma pivot_changes s r j : (s < m)%nat ->
      first_residual sys kept (t s) r -> least_column sys (t s) r j -> t (S s) = substitute sys (t s) r j -> changes r.
    Proof.
      intros during (_ & _ & is_residual & _) [column _] next. exists s, (S s). repeat split; [lia.. | |].
      - apply residual_outside_basis; [apply (run_reachable t m); [easy | lia] | easy].
      - rewrite next. now apply pivot_enters.
    Qed.

    Lemma cycle_is_empty : ~ (m > 0)%nat.
    Proof.
      intros nonempty. destruct (greatest changes k) as (q & bounded & q_changes & largest).
      { destruct (proj2 running 0%nat nonempty) as (r & j & first & ? & ?).
        exists r. split; [apply first | now apply (pivot_changes 0 r j)]. }
      destruct (enters q bounded q_changes) as (a & a_during & q_first).
      destruct (leaves q bounded q_changes) as (b & b_during & inside & outside).
      destruct (proj2 running b b_during) as (r & j & r_first & least & next).
      pose proof (pivot_changes b r j b_during r_first least next) as r_changes.
      destruct r_first as (r_bounded & r_kept & r_residual & _).
      assert (reach_a : reachable sys (t a)) by (apply (run_reachable t m); [easy | lia]).
      assert (reach_b : reachable sys (t b)) by (apply (run_reachable t m); [easy | lia]).
      apply (signs_disagree (t a) (t b) q r j); try assumption.
      - specialize (largest r r_bounded r_changes).
        assert (r <> q) by (intros ->; now apply (residual_outside_basis sys (t b) q)). lia.
      - rewrite next in outside. now apply (leaving _ r).
      - intros i in_b. destruct (classic (in_basis sys (t a) i)) as [in_a | not_in_a]; [now left | right].
        assert (i_changes : changes i) by (exists a, b; repeat split; (assumption || lia)).
        assert (i_bounded : (i < k)%nat) by (destruct in_b as (l & ? & ?); now apply (basis_row sys (t b) l i)).
        split; [now apply largest |]. now destruct (enters i i_bounded i_changes) as (s & _ & _ & ? & _).
    Qed.
  End Cycle.

  (** No two tableaux of a run share a basis, and k rows have 2^k subsets. *)
  Lemma run_is_short t m : run sys kept t m -> (m < 2 ^ k)%nat.
  Proof.
    intros running.
    set (member s i := existsb (fun j => rank (t s) j =? S i) (seq 0 n)).
    assert (reflects : forall s i, in_basis sys (t s) i <-> member s i = true).
    { intros s i. unfold member, rank. rewrite existsb_exists.
      split; intros (j & column & held); exists j; rewrite in_seq, ?Nat.eqb_eq in *; (split; [lia |]);
        destruct (basis (t s) j); congruence. }
    apply (pigeonhole (S m) _ (fun s => code k (member s))); [intros; apply code_bound |].
    intros b ? a ? same. apply (cycle_is_empty (fun s => t (a + s)%nat) (b - a)); [split | | lia].
    - apply (run_reachable t m); [easy | lia].
    - intros s ?. rewrite Nat.add_succ_r. apply running. lia.
    - intros i bounded. replace (a + (b - a))%nat with b by lia.
      now rewrite Nat.add_0_r, !reflects, (code_injective _ _ _ same i bounded).
  Qed.

  Lemma goes_on_or_ends t : reachable sys t ->
    (exists t', step sys kept t t') \/ ends_with_solution sys kept t \/ ends_with_certificate sys kept t.
  Proof.
    intros reached. set (violated i := (i < k)%nat /\ kept i /\ residual (rows t i)).
    destruct (classic (exists i, violated i)) as [[i found] | none].
    2: { right; left. apply solution_at_end; [easy |]. intros i ? ? ?. apply none. now exists i. }
    destruct (least violated i found) as (r & (bounded & ? & ?) & earlier).
    assert (first : first_residual sys kept t r).
    { repeat split; try easy. intros l smaller ? ?. apply (earlier l smaller). repeat split; (easy || lia). }
    set (offered v := some j < n, usable t r j /\ rank t j = v).
    destruct (classic (exists v, offered v)) as [[v offer] | none].
    - left. destruct (least offered v offer) as (? & (j & ? & ? & <-) & lower).
      exists (substitute sys t r j), r, j. split; [easy |]. repeat split; try easy.
      intros l ? ?. apply Nat.nlt_ge. intros smaller. apply (lower _ smaller). now exists l.
    - assert (stuck : each j < n, ~ usable t r j) by (intros j ? ?; apply none; now exists (rank t j), j).
      right; right. exists r. auto using certificate_at_end.
  Qed.

  Lemma run_extends t m t' :
    run sys kept t m -> step sys kept (t m) t' -> run sys kept (fun s => if s <=? m then t s else t') (S m).
  Proof.
    intros [first steps] last. split; [easy |]. intros s ?.
    destruct (Nat.leb_spec s m), (Nat.leb_spec (S s) m); try lia; [now apply steps | now replace s with m by lia].
  Qed.

  Lemma some_run_ends t m : run sys kept t m ->
    exists t', ends_with_solution sys kept t' \/ ends_with_certificate sys kept t'.
  Proof.
    remember (2 ^ k - m)%nat as fuel eqn:left_over. revert t m left_over.
    induction fuel as [| fuel IH]; intros t m left_over running; [apply run_is_short in running; lia |].
    destruct (goes_on_or_ends (t m)) as [[t' next] | ended]; [now apply (run_reachable t m) | | eauto].
    eapply (IH _ (S m)); [lia | exact (run_extends t m t' running next)].
  Qed.
End Rule.

Theorem never_cycles : least_index_never_cycles.
Proof. intros sys kept t m running nonempty closed. now apply (cycle_is_empty sys kept t m). Qed.

Theorem terminates : least_index_terminates.
Proof.
  intros sys kept t m running.
  split; [now apply (run_is_short sys kept t) | now apply goes_on_or_ends, (run_reachable sys kept t m)].
Qed.

Theorem completeness : solution_or_certificate.
Proof.
  intros sys signs form.
  destruct (some_run_ends sys all (fun _ => start sys signs) 0) as (t & [[_ solved] | (r & _ & _ & refuted)]).
  - split; [now apply at_start | lia].
  - left. destruct (small_witness _ solved) as [ε holds]. exists (unknowns t ε zero). intros i ?. now apply holds.
  - eauto.
Qed.

(** Once no more rows are dropped, what follows is a run of steps, and that is short. *)
Theorem terminates_with_exclusion : exclusion_terminates.
Proof.
  intros sys kept t first moves.
  assert (reached : forall s, reachable sys (t s)).
  { induction s; [easy |]. destruct (moves s) as [[next _] | [_ ->]]; [now apply step_reachable in next | easy]. }
  destruct (settles kept (height sys)) as [last stable].
  { intros s. destruct (moves s) as [[_ ->] | [[_ fewer] _]]; easy. }
  assert (steps : forall s, let now := (s + last)%nat in
    step sys (kept now) (t now) (t (S now)) /\ kept (S now) = kept now).
  { intros s now. destruct (moves now) as [? | [[(r & (? & ? & _) & dropped) _] _]]; [easy |].
    destruct dropped. apply stable; [lia | easy..]. }
  assert (same : forall s, kept (s + last)%nat = kept last) by (induction s; [| rewrite <- IHs; apply steps]; easy).
  apply (Nat.lt_irrefl (2 ^ height sys)), (run_is_short sys (kept last) (fun s => t (s + last)%nat)).
  split; [easy |]. intros s _. rewrite <- (same s). apply steps.
Qed.
