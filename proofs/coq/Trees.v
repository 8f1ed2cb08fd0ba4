(** Leaves are convex, so each of the m points has a leaf of its own, and the midpoints need one more. *)

Require Import Reals Lra Lia.
Require Import Exactrec.Statements Exactrec.Basics.
Open Scope R_scope.

(** The leaf that x reaches, numbered from the left. *)
Fixpoint leaf n (t : tree) (x : vector) : nat :=
  match t with
  | Leaf _ => 0
  | Test a b yes no => if Rle_dec b (dot n a x) then leaf n yes x else S (tests yes) + leaf n no x
  end.

Lemma leaf_bound n t x : (leaf n t x <= tests t)%nat.
Proof. induction t; simpl; [| destruct Rle_dec]; lia. Qed.

Lemma dot_midpoint n a x y : dot n a (midpoint x y) = (dot n a x + dot n a y) / 2.
Proof. unfold dot, midpoint. induction n; simpl; lra. Qed.

Lemma same_leaf n t x y : leaf n t x = leaf n t y ->
  classify n t y = classify n t x /\ classify n t (midpoint x y) = classify n t x.
Proof.
  induction t as [| a b yes IHyes no IHno]; simpl; [easy |]. rewrite dot_midpoint.
  pose proof (leaf_bound n yes x). pose proof (leaf_bound n yes y).
  repeat destruct Rle_dec; intros same; try lra; try lia; [now apply IHyes | apply IHno; lia].
Qed.

Theorem lower_bound : midpoint_tree_lower_bound.
Proof.
  intros n t p m two separated. apply le_S_n.
  set (inner := midpoint (p 1%nat) (p 0%nat)).
  assert (classify n t inner = false) by (apply separated; lia).
  apply (pigeonhole _ _ (fun i => leaf n t (if i =? m then inner else p i))).
  - intros. apply le_n_S, leaf_bound.
  - intros i ? j smaller [same_class same_midpoint]%same_leaf.
    destruct (Nat.eqb_spec j m); [lia |]. destruct (separated j) as [? _]; [lia |].
    destruct (Nat.eqb_spec i m); [congruence |]. destruct (separated i) as [? midpoints]; [lia |].
    specialize (midpoints j smaller). congruence.
Qed.
