(** A tactic that decides the definitions of Statements.v on given numbers. *)

Require Import Reals Lra Lia.
Require Import Exactrec.Statements.
Open Scope R_scope.

Ltac unfold_to_numbers := cbv -[Rplus Rminus Rmult Rdiv Ropp Rinv IZR Q2R Rlt Rle Rgt Rge Rlt_dec Rle_dec not lt].

(** Settle each comparison that an [if] tests, innermost first. *)
Ltac settle_tests :=
  repeat match goal with
  | |- context [if ?test ?a ?b then _ else _] =>
    lazymatch constr:((a, b)) with context [if _ then _ else _] => fail | _ => idtac end;
    destruct (test a b); try (exfalso; lra)
  end.

Ltac numbers :=
  unfold_to_numbers; settle_tests; solve [lra | lia | intros; lra | intuition (solve [discriminate | lra | lia])].

Lemma each_none (P : nat -> Prop) : each i < 0, P i.
Proof. lia. Qed.

Lemma each_more n (P : nat -> Prop) : P 0%nat -> (each i < n, P (S i)) -> each i < (S n), P i.
Proof. intros first rest [| i] ?; [easy | apply rest; lia]. Qed.

(** Split conjunctions and [each], and leave the rest to arithmetic. *)
Ltac evaluate :=
  hnf;
  lazymatch goal with
  | |- _ /\ _ => split; evaluate
  | |- each i < ?n, @?P i =>
    lazymatch eval compute in n with O => exact (each_none P) | S ?m => refine (each_more m P _ _); evaluate end
  | _ => numbers
  end.
