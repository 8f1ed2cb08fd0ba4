(** Finite sums, properties of all small ε, and counting. *)

Require Import Reals List Lra Lia Classical.
Require Import Exactrec.Statements.
Open Scope R_scope.

Lemma below_succ n (P : nat -> Prop) : (each i < (S n), P i) <-> (each i < n, P i) /\ P n.
Proof.
  split; [auto with arith |]. intros [below top] i bounded.
  destruct (Nat.eq_dec i n) as [-> | other]; [exact top | apply below; lia].
Qed.

(** * Sums *)

Lemma sum_ext n f g : (each i < n, f i = g i) -> sum n f = sum n g.
Proof. induction n; simpl; [easy |]. intros [below ->]%below_succ. now rewrite IHn. Qed.

Lemma sum_zero n f : (each i < n, f i = 0) -> sum n f = 0.
Proof. induction n; simpl; [easy |]. intros [below ->]%below_succ. rewrite IHn by easy. ring. Qed.

Lemma sum_plus n f g : Σ i < n, (f i + g i) = sum n f + sum n g.
Proof. induction n; simpl; lra. Qed.

Lemma sum_scale n c f : Σ i < n, c * f i = c * sum n f.
Proof. induction n; simpl; lra. Qed.

Lemma sum_le n f g : (each i < n, f i <= g i) -> sum n f <= sum n g.
Proof. induction n; simpl; [lra |]. intros [below%IHn top]%below_succ. lra. Qed.

Lemma sum_nonneg n f : (each i < n, 0 <= f i) -> 0 <= sum n f.
Proof. intros H. rewrite <- (sum_zero n (fun _ => 0)) by easy. now apply sum_le. Qed.

Lemma sum_single n f j : (j < n)%nat -> (each i < n, i <> j -> f i = 0) -> sum n f = f j.
Proof.
  induction n; simpl; [lia |]. intros bounded [below top]%below_succ.
  destruct (Nat.eq_dec n j) as [-> | other].
  - rewrite sum_zero; [ring |]. intros. apply below; lia.
  - rewrite IHn, top by (easy || lia). ring.
Qed.

Lemma sum_split n f j : (j < n)%nat -> sum n f = f j + Σ i < n, (if i =? j then 0 else f i).
Proof.
  intros bounded.
  rewrite (sum_ext n f (fun i => (if i =? j then f i else 0) + (if i =? j then 0 else f i)))
    by (intros i _; destruct (i =? j); ring).
  rewrite sum_plus, (sum_single n _ j), Nat.eqb_refl; [easy.. |].
  now intros i _ ->%Nat.eqb_neq.
Qed.

Lemma term_le_sum n f j : (j < n)%nat -> (each i < n, 0 <= f i) -> f j <= sum n f.
Proof.
  intros bounded nonneg. rewrite (sum_split n f j) by easy.
  enough (0 <= Σ i < n, (if i =? j then 0 else f i)) by lra.
  apply sum_nonneg. intros i ?. destruct (i =? j); auto with real.
Qed.

Lemma sum_swap n k (f : nat -> nat -> R) : Σ i < k, sum n (f i) = Σ l < n, (Σ i < k, f i l).
Proof. induction k; simpl; [now rewrite sum_zero | now rewrite sum_plus, IHk]. Qed.

(** * Inner products *)

Lemma dot_comm n a x : dot n a x = dot n x a.
Proof. apply sum_ext. intros. ring. Qed.

Lemma dot_zero n a : dot n a zero = 0.
Proof. apply sum_zero. intros. unfold zero. ring. Qed.

Lemma dot_shift n a x c y : dot n a (fun l => x l + c * y l) = dot n a x + c * dot n a y.
Proof. unfold dot. induction n; simpl; lra. Qed.

Lemma dot_square_shift n x c y :
  dot n (fun l => x l + c * y l) (fun l => x l + c * y l) = dot n x x + 2 * c * dot n x y + c * c * dot n y y.
Proof. unfold dot. induction n; simpl; lra. Qed.

Lemma dot_nonneg n x : 0 <= dot n x x.
Proof. apply sum_nonneg. intros. nra. Qed.

Lemma cauchy_schwarz n x y : dot n x y * dot n x y <= dot n x x * dot n y y.
Proof.
  assert (square : forall c, 0 <= dot n x x + 2 * c * dot n x y + c * c * dot n y y).
  { intros c. rewrite <- dot_square_shift. apply dot_nonneg. }
  pose proof (dot_nonneg n y) as nonneg.
  set (X := dot n x x) in *. set (Y := dot n y y) in *. set (P := dot n x y) in *.
  destruct nonneg as [positive | null].
  - specialize (square (- P / Y)).
    replace (X + _ + _) with ((X * Y - P * P) / Y) in square by (field; lra).
    assert ((X * Y - P * P) / Y * Y = X * Y - P * P) by (field; lra). nra.
  - rewrite <- null in *. destruct (Req_dec P 0) as [-> | nonzero]; [lra |].
    specialize (square (- (X + 1) / (2 * P))).
    replace (X + _ + _) with (-1) in square by (field; lra). lra.
Qed.

(** A weighted sum of inner products is the inner product with the weighted sum. *)
Lemma dot_combination n k (m : vector) (a : nat -> vector) x :
  Σ i < k, m i * dot n (a i) x = dot n (fun l => Σ i < k, m i * a i l) x.
Proof.
  unfold dot. rewrite (sum_ext k _ (fun i => Σ l < n, m i * (a i l * x l))) by (intros; now rewrite sum_scale).
  rewrite sum_swap. apply sum_ext. intros l _. rewrite Rmult_comm, <- sum_scale. apply sum_ext. intros. ring.
Qed.

(** * Small ε *)

Lemma small_weaken (P Q : R -> Prop) : for_small P -> (forall ε, 0 < ε -> P ε -> Q ε) -> for_small Q.
Proof. intros (δ & positive & holds) implies. exists δ. split; [easy |]. intros ε ?. now apply implies, holds. Qed.

Lemma small_always (P : R -> Prop) : (forall ε, 0 < ε -> P ε) -> for_small P.
Proof. intros holds. exists 1. split; [lra |]. intros ε ?. now apply holds. Qed.

Lemma small_and P Q : for_small P -> for_small Q -> for_small (fun ε => P ε /\ Q ε).
Proof.
  intros (a & ? & HP) (b & ? & HQ). exists (Rmin a b). split; [now apply Rmin_pos |].
  pose proof (Rmin_l a b). pose proof (Rmin_r a b). intros ε ?. split; [apply HP | apply HQ]; lra.
Qed.

Lemma small_each k (P : nat -> R -> Prop) : (each i < k, for_small (P i)) -> for_small (fun ε => each i < k, P i ε).
Proof.
  induction k; [intros _; apply small_always; lia |]. intros [below top]%below_succ.
  apply (small_weaken _ _ (small_and _ _ (IHk below) top)). intros ε _. apply below_succ.
Qed.

Lemma small_if (A : Prop) P : (A -> for_small P) -> for_small (fun ε => A -> P ε).
Proof.
  intros H. destruct (classic A) as [yes | no]; [apply (small_weaken _ _ (H yes)) | apply small_always]; tauto.
Qed.

Lemma small_witness P : for_small P -> exists ε, P ε.
Proof. intros (δ & positive & holds). exists (δ / 2). apply holds. lra. Qed.

Lemma small_positive b e : b > 0 -> for_small (fun ε => b + e * ε > 0).
Proof.
  intros positive. destruct (Rle_lt_dec 0 e); [apply small_always; intros; nra |].
  exists (b / - e). assert (b / - e * - e = b) by (field; lra). split; [| intros]; nra.
Qed.

(** * Counting *)

Lemma least (P : nat -> Prop) i : P i -> exists r, P r /\ each l < r, ~ P l.
Proof.
  induction i as [i IH] using lt_wf_ind. intros holds.
  destruct (classic (some l < i, P l)) as [(l & smaller & Pl) | none]; [now apply (IH l) |].
  exists i. split; [easy |]. intros l ? ?. eauto.
Qed.

Lemma greatest (P : nat -> Prop) k : (some i < k, P i) -> some q < k, P q /\ each i < k, P i -> (i <= q)%nat.
Proof.
  induction k; intros (i & bounded & holds); [lia |].
  destruct (classic (P k)) as [top | not_top]; [exists k; repeat split; (easy || lia) |].
  destruct IHk as (q & ? & ? & maximal).
  - exists i. split; [| easy]. assert (i <> k) by congruence. lia.
  - exists q. repeat split; [lia | easy |]. now apply (below_succ k (fun i => P i -> (i <= q)%nat)).
Qed.

(** What is false at time a and true at a later time b becomes true in some step between them. *)
Lemma crossing (P : nat -> Prop) a b : (a <= b)%nat -> ~ P a -> P b -> some s < b, ~ P s /\ P (S s).
Proof.
  induction 1 as [| b _ IH]; [easy |]. intros before after.
  destruct (classic (P b)) as [already | not_yet]; [| exists b; auto].
  destruct (IH before already) as (s & ? & ?). exists s. auto.
Qed.

(** A shrinking set stops losing numbers below k. *)
Lemma settles (set : nat -> nat -> Prop) k : (forall s i, set (S s) i -> set s i) ->
  exists last, forall s, (last <= s)%nat -> each i < k, set s i -> set (S s) i.
Proof.
  intros shrinks. induction k as [| k [last stable]]; [exists 0%nat; lia |].
  destruct (classic (forall s, set s k)) as [stays | [lost gone]%not_all_ex_not].
  - exists last. intros s ?. apply (below_succ k (fun i => set s i -> set (S s) i)). auto.
  - exists (last + lost)%nat. intros s late. apply (below_succ k (fun i => set s i -> set (S s) i)).
    split; [apply stable; lia |]. intros back. destruct gone.
    assert (after : (lost <= s)%nat) by lia. clear late. induction after; auto.
Qed.

Lemma pigeonhole m holes (f : nat -> nat) :
  (each i < m, (f i < holes)%nat) -> (each i < m, each j < i, f i <> f j) -> (m <= holes)%nat.
Proof.
  intros bounded distinct.
  rewrite <- (seq_length m 0), <- (map_length f), <- (seq_length holes 0). apply NoDup_incl_length.
  - apply (NoDup_nth _ (f 0%nat)). rewrite map_length, seq_length. intros i j Hi Hj.
    rewrite !map_nth, !seq_nth by easy. intros same.
    destruct (Nat.lt_total i j) as [less | [equal | less]]; [| easy |].
    + now destruct (distinct j Hj i less).
    + now destruct (distinct i Hi j less).
  - intros v (i & <- & inside%in_seq)%in_map_iff. apply in_seq. specialize (bounded i). lia.
Qed.

(** A subset of the numbers below k, written in binary. *)
Fixpoint code k (member : nat -> bool) : nat :=
  match k with O => 0 | S i => 2 * code i member + if member i then 1 else 0 end.

Lemma code_bound k member : (code k member < 2 ^ k)%nat.
Proof. induction k; simpl; [| destruct (member k)]; lia. Qed.

Lemma code_injective k f g : code k f = code k g -> each i < k, f i = g i.
Proof.
  induction k; [lia |]. simpl. intros same. apply below_succ.
  split; [apply IHk |]; destruct (f k), (g k); (reflexivity || lia).
Qed.
