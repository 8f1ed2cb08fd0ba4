(** Each proposition of Statements.v with its proof. The examples are in Examples.v. *)

Require Import Reals.
Require Exactrec.Perceptron Exactrec.Certificates Exactrec.Substitution Exactrec.LeastIndex.
Require Exactrec.Polygon Exactrec.Trees.
Require Import Exactrec.Statements.

Definition perceptron_mistake_bound : perceptron_mistake_bound := Perceptron.mistake_bound.
Definition multipliers_exclude_solutions : multipliers_exclude_solutions := Certificates.soundness.
Definition substitution_keeps_solutions : substitution_keeps_solutions := Substitution.keeps_solutions.
Definition zero_solves_without_residuals : zero_solves_without_residuals := Substitution.zero_solves.
Definition least_index_never_cycles : least_index_never_cycles := LeastIndex.never_cycles.
Definition least_index_terminates : least_index_terminates := LeastIndex.terminates.
Definition solution_or_certificate : solution_or_certificate := LeastIndex.completeness.
Definition exclusion_terminates : exclusion_terminates := LeastIndex.terminates_with_exclusion.
Definition tan_pi_4 : tan_pi_4 := tan_PI4.
Definition tan_below_one_from_5 : tan_below_one_from_5 := Polygon.below_one.
Definition polygon_exceeds_circle : polygon_exceeds_circle := Polygon.exceeds_circle.
Definition no_fixed_polygon : no_fixed_polygon := Polygon.none_fixed.
Definition midpoint_tree_lower_bound : midpoint_tree_lower_bound := Trees.lower_bound.
