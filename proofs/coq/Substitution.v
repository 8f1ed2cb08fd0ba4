(** Substitution (9) is a change of variables, and residuals are the rows that fail at zero for small ε. *)

Require Import Reals Lra FunctionalExtensionality.
Require Import Exactrec.Statements Exactrec.Basics.
Open Scope R_scope.

Lemma sign_nonzero v : sign v <> 0.
Proof. unfold sign. destruct Rlt_dec; lra. Qed.

Lemma times_sign v : v * sign v = Rabs v.
Proof. unfold sign, Rabs. destruct Rlt_dec, Rcase_abs; lra. Qed.

Section Pivot.
  Variables (n : nat) (ε : R) (a : row) (j : nat).
  Hypotheses (column : (j < n)%nat) (pivot : coef a j <> 0).

  Let others (c y : vector) := Σ i < n, (if i =? j then 0 else c i * y i).

  Lemma others_agree c x y : (forall l, l <> j -> x l = y l) -> others c x = others c y.
  Proof. intros agree. apply sum_ext. intros i _. destruct (Nat.eqb_spec i j); now rewrite ?agree. Qed.

  Lemma nine_elsewhere y l : l <> j -> nine n ε a j y l = y l.
  Proof. unfold nine. now intros ->%Nat.eqb_neq. Qed.

  Lemma nine_here y :
    nine n ε a j y j = (bound a + eps a * ε - others (coef a) y) / coef a j + sign (coef a j) * y j.
  Proof. unfold nine. now rewrite Nat.eqb_refl. Qed.

  Lemma slack_rewritten c y : slack n ε (rewritten a j c) y = slack n ε c (nine n ε a j y).
  Proof.
    unfold slack, dot. rewrite (sum_split n _ j column), (sum_split n (fun l => coef c l * _) j column).
    fold (others (coef c) (nine n ε a j y)) (others (coef (rewritten a j c)) y).
    rewrite (others_agree _ _ y (nine_elsewhere y)), nine_here.
    replace (others (coef (rewritten a j c)) y) with (others (coef c) y + - (coef c j / coef a j) * others (coef a) y).
    - simpl. rewrite Nat.eqb_refl. now field.
    - unfold others. rewrite <- sum_scale, <- sum_plus. apply sum_ext. intros i _. simpl. destruct (i =? j); ring.
  Qed.

  Lemma slack_of_pivot_row y : slack n ε (rewritten a j a) y = Rabs (coef a j) * y j.
  Proof.
    unfold slack, dot. rewrite (sum_single n _ j column); simpl.
    - rewrite Nat.eqb_refl, <- times_sign. now field.
    - intros i _ ->%Nat.eqb_neq. now field.
  Qed.

  Lemma nine_bijective x : exists! y, nine n ε a j y = x.
  Proof.
    pose proof (sign_nonzero (coef a j)).
    set (d := (x j - (bound a + eps a * ε - others (coef a) x) / coef a j) / sign (coef a j)).
    exists (fun l => if l =? j then d else x l). split.
    - extensionality l. destruct (Nat.eq_dec l j) as [-> | other].
      + rewrite nine_here, Nat.eqb_refl, (others_agree _ _ x); [unfold d; now field |]. now intros i ->%Nat.eqb_neq.
      + rewrite nine_elsewhere by easy. now apply Nat.eqb_neq in other as ->.
    - intros y image. extensionality l. unfold d. rewrite <- image.
      destruct (Nat.eqb_spec l j) as [-> | other]; [| now apply nine_elsewhere].
      rewrite nine_here, (others_agree _ _ y (nine_elsewhere y)). now field.
  Qed.
End Pivot.

Theorem keeps_solutions : substitution_keeps_solutions.
Proof.
  intros n ε a j column pivot. repeat split; intros; auto using nine_bijective, slack_rewritten, slack_of_pivot_row.
Qed.

Lemma slack_at_zero n ε a : slack n ε a zero = - (bound a + eps a * ε).
Proof. unfold slack. rewrite dot_zero. ring. Qed.

Lemma residual_fails n a : residual a -> for_small (fun ε => slack n ε a zero < 0).
Proof.
  intros [positive | level]; [apply (small_weaken _ _ (small_positive _ (eps a) positive)) | apply small_always];
    intros; rewrite slack_at_zero; nra.
Qed.

Lemma other_rows_hold n a : ~ residual a -> for_small (fun ε => slack n ε a zero >= 0).
Proof.
  unfold residual. intros H. destruct (Rlt_le_dec 0 (- bound a)) as [negative | ?].
  - apply (small_weaken _ _ (small_positive _ (- eps a) negative)). intros. rewrite slack_at_zero. lra.
  - assert (bound a = 0 /\ eps a <= 0) by lra. apply small_always. intros. rewrite slack_at_zero. nra.
Qed.

Theorem zero_solves : zero_solves_without_residuals.
Proof. intros n k rows none. apply small_each. intros i ?. now apply other_rows_hold, none. Qed.
