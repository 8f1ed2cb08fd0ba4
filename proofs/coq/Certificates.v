(** Multipliers exclude solutions: at a solution the weighted slacks are non-negative, yet they add up to -total. *)

Require Import Reals Lra.
Require Import Exactrec.Statements Exactrec.Basics.
Open Scope R_scope.

Theorem soundness : multipliers_exclude_solutions.
Proof.
  intros [n k line] m (signs & cancel & absurd) x solution. unfold solves in solution. simpl in *.
  set (excess i := m i * turn (line i) * dot n (lhs (line i)) x + -1 * (m i * turn (line i) * rhs (line i))).
  assert (total : sum k excess = - (Σ i < k, m i * turn (line i) * rhs (line i))).
  { unfold excess. rewrite sum_plus, sum_scale, dot_combination. unfold dot.
    rewrite (sum_zero n); [ring |]. intros l ?. rewrite cancel by easy. ring. }
  assert (nonneg : each i < k, 0 <= excess i).
  { intros i bounded. generalize (solution i bounded). unfold excess, satisfies, turn.
    destruct (signs i bounded) as [-> | ?]; [| destruct (rel (line i))]; nra. }
  destruct absurd as [positive | (null & i & bounded & is_strict & weight)].
  - apply sum_nonneg in nonneg. lra.
  - apply (term_le_sum k excess i bounded) in nonneg. enough (0 < excess i) by lra.
    generalize (solution i bounded). unfold excess, satisfies, turn. destruct is_strict as [-> | ->]; nra.
Qed.
