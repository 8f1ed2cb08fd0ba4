(** The examples of Statements.v. *)

Require Import Reals List Lra Lia.
Require Import Exactrec.Statements Exactrec.Tableaux Exactrec.Polygon Exactrec.Evaluate.
Import ListNotations.
Open Scope R_scope.

Example perceptron_mistake_bound_example : perceptron_mistake_bound_example.
Proof. evaluate. Qed.

Example multipliers_exclude_solutions_example : multipliers_exclude_solutions_example.
Proof. split; [evaluate |]. split; [evaluate |]. right. split; [evaluate |]. exists 1%nat. evaluate. Qed.

Example substitution_keeps_solutions_example : substitution_keeps_solutions_example.
Proof. evaluate. Qed.

Example zero_solves_without_residuals_example : zero_solves_without_residuals_example.
Proof. evaluate. Qed.

Example solution_or_certificate_example : solution_or_certificate_example.
Proof. intros b. split; [evaluate |]. intros [| [| [| j]]] _ i [= <-]. evaluate. Qed.

(** Row 0 replaces the free x, and then row 1 replaces y. *)
Definition sample_run b (s : nat) : tableau :=
  let first := start (sample b) (fun j => nth j [None; Some 3%nat] None) in
  let second := substitute (sample b) first 0 0 in
  nth s [first; second] (substitute (sample b) second 1 1).

Lemma sample_runs b : b >= 0 -> run (sample b) all (sample_run b) 2.
Proof.
  intros nonneg. split; [apply at_start, solution_or_certificate_example |].
  intros [| [| s]] ?; [exists 0%nat, 0%nat | exists 1%nat, 1%nat | lia]; (split; [| split; [| reflexivity]]); evaluate.
Qed.

Lemma sample_reached b : reachable (sample b) (sample_run b 2).
Proof. repeat apply by_nine; [apply at_start, solution_or_certificate_example | evaluate..]. Qed.

Example least_index_never_cycles_example : least_index_never_cycles_example.
Proof. exists (sample_run 1). apply sample_runs. lra. Qed.

Example least_index_terminates_example : least_index_terminates_example.
Proof.
  split; eexists; (split; [apply sample_runs; lra |]).
  - apply solution_at_end; [apply sample_reached | evaluate].
  - exists 2%nat. split; [evaluate |]. split; [evaluate |].
    apply certificate_at_end; [apply sample_reached | evaluate..].
Qed.

Example exclusion_terminates_example : exclusion_terminates_example.
Proof. exists (sample_run 2 2). split; [apply sample_reached |]. split; [exists 2%nat; evaluate | easy]. Qed.

Example tan_below_one_from_5_example : tan_below_one_from_5_example.
Proof.
  split.
  - replace 5 with (INR 5) by (simpl; lra). apply below_one, le_n.
  - pose proof PI_RGT_0. rewrite <- tan_PI4. apply tan_increasing; lra.
Qed.

Example polygon_exceeds_circle_example : polygon_exceeds_circle_example.
Proof. red. replace 3 with (INR 3) by (simpl; lra). apply exceeds_circle, le_n. Qed.

(** A Taylor polynomial shows that cos 1.6 < 0. *)
Lemma pi_bounds : 3 < PI < 16 / 5.
Proof.
  pose proof PI2_3_2. split; [lra |]. apply Rnot_le_lt. intros large.
  assert (0 <= cos (8 / 5)) by (apply cos_ge_0; lra).
  destruct (pre_cos_bound (8 / 5) 0) as [_ upper]; [lra.. |].
  unfold cos_approx, cos_term in upper. simpl in upper. lra.
Qed.

Example no_fixed_polygon_example : no_fixed_polygon_example.
Proof.
  red. unfold criterion. replace (INR 4) with 4 by (simpl; lra). rewrite tan_PI4. simpl.
  pose proof pi_bounds. assert (4 / PI * PI = 4) by (field; lra). split; nra.
Qed.

Example midpoint_tree_lower_bound_example : midpoint_tree_lower_bound_example.
Proof. evaluate. Qed.
