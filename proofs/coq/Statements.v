(** What is proved, without the proofs. Theorems.v proves each theorem below under the same name, and Examples.v
    proves each NAME_example, which shows that the hypotheses of NAME can be met.

    Numbers are real. Indices count from 0. A vector is a sequence, of which the first n entries matter. *)

Require Import Reals List.
Import ListNotations.
Open Scope R_scope.

Fixpoint sum (n : nat) (f : nat -> R) : R := match n with O => 0 | S m => sum m f + f m end.
Notation "'Σ' i < n , f" := (sum n (fun i => f)) (at level 45, i name, n at level 9, f at level 44).
Notation "'each' i < n , P" := (forall i, (i < n)%nat -> P) (at level 200, i name, n at level 9).
Notation "'some' i < n , P" := (exists i, (i < n)%nat /\ P) (at level 200, i name, n at level 9).

Definition vector := nat -> R.
Definition dot n (a x : vector) : R := Σ l < n, a l * x l.
Definition zero : vector := fun _ => 0.
Definition vec (entries : list R) : vector := fun l => nth l entries 0.
Definition vecs (entries : list (list R)) : nat -> vector := fun i => vec (nth i entries []).

(** * 1. The perceptron *)

(** z 0, ..., z (M-1) are the patterns y·x that were corrected, in any order and with any repeats. *)
Fixpoint weights (w0 : vector) (ρ : R) (z : nat -> vector) (t : nat) : vector :=
  match t with O => w0 | S s => fun l => weights w0 ρ z s l + ρ * z s l end.

(** Each scored at most the margin θ (0 in the plain rule), is separated by u, and has squared length at most R2. *)
Definition mistakes n w0 ρ θ z u R2 M :=
  0 < ρ /\ 0 <= θ /\ 0 <= R2 /\
  each t < M, dot n (weights w0 ρ z t) (z t) <= θ /\ dot n u (z t) >= 1 /\ dot n (z t) (z t) <= R2.

(** From w0 = 0 with θ = 0 the last line is the familiar M ≤ ‖u‖²R². *)
Definition perceptron_mistake_bound := forall n w0 ρ θ z u R2 M,
  mistakes n w0 ρ θ z u R2 M ->
  let w := weights w0 ρ z M in
  let growth := ρ² * R2 + 2 * ρ * θ in
  let h := dot n u u * growth / (2 * ρ) - dot n u w0 in
  dot n u w >= dot n u w0 + ρ * INR M /\
  dot n w w <= dot n w0 w0 + INR M * growth /\
  INR M <= (h + sqrt (h² + dot n u u * dot n w0 w0 - (dot n u w0)²)) / ρ.

(** The homework's first two updates. *)
Definition perceptron_mistake_bound_example :=
  mistakes 2 (vec [2; -7]) 1 0 (vecs [[1; 1.2]; [-1; 0.5]]) (vec [7/3; 20/3]) (13/4) 2.

(** * 2. Certificates *)

Inductive sense := Ge | Gt | Le | Lt | Eq.
Record relation := Relation { lhs : vector; rel : sense; rhs : R }.
Record system := System { width : nat; height : nat; line : nat -> relation }.
Definition system_of n (lines : list relation) := System n (length lines) (fun i => nth i lines (Relation zero Ge 0)).

Definition satisfies n (x : vector) (c : relation) :=
  let v := dot n (lhs c) x in
  match rel c with Ge => v >= rhs c | Gt => v > rhs c | Le => v <= rhs c | Lt => v < rhs c | Eq => v = rhs c end.
Definition solves x sys := each i < (height sys), satisfies (width sys) x (line sys i).

Definition turn (c : relation) : R := match rel c with Le | Lt => -1 | _ => 1 end.
Definition strict (c : relation) := rel c = Gt \/ rel c = Lt.

(** The checker's test. With ≤ and < turned round, the weighted sum of the relations reads 0 ≥ total > 0, or 0 > 0. *)
Definition certificate (m : vector) sys :=
  let k := height sys in
  let total := Σ i < k, m i * turn (line sys i) * rhs (line sys i) in
  (each i < k, rel (line sys i) = Eq \/ m i >= 0) /\
  (each l < (width sys), Σ i < k, m i * turn (line sys i) * lhs (line sys i) l = 0) /\
  (total > 0 \/ total = 0 /\ some i < k, strict (line sys i) /\ m i > 0).

Definition multipliers_exclude_solutions := forall sys m, certificate m sys -> forall x, ~ solves x sys.

(** x + y = 2, x > 1, -y ≤ -1. *)
Definition multipliers_exclude_solutions_example := certificate (vec [-1; 1; 1])
  (system_of 2 [Relation (vec [1; 1]) Eq 2; Relation (vec [1; 0]) Gt 1; Relation (vec [0; -1]) Le (-1)]).

(** * 3. Substitution (9) *)

(** A row reads coef·x ≥ bound + eps·ε, where ε > 0 is as small as need be. A residual is a row that fails at zero. *)
Record row := Row { coef : vector; bound : R; eps : R }.
Definition slack n ε (a : row) (x : vector) : R := dot n (coef a) x - (bound a + eps a * ε).
Definition residual (a : row) := bound a > 0 \/ bound a = 0 /\ eps a > 0.
Definition sign (v : R) : R := if Rlt_dec 0 v then 1 else -1.

(** Equation (9) for row a and column j: the old variables in terms of the new ones, among which d is y j. *)
Definition nine n ε (a : row) (j : nat) (y : vector) : vector := fun l =>
  if l =? j
  then (bound a + eps a * ε - Σ i < n, (if i =? j then 0 else coef a i * y i)) / coef a j + sign (coef a j) * y j
  else y l.

(** Row c after that substitution. *)
Definition rewritten (a : row) (j : nat) (c : row) : row :=
  let q := coef c j / coef a j in
  Row (fun l => if l =? j then coef c j * sign (coef a j) else coef c l - q * coef a l)
      (bound c - q * bound a) (eps c - q * eps a).

(** (9) is a bijection under which every row keeps its slack, so it maps solutions to solutions both ways.
    Row a itself becomes d ≥ 0. A variable is non-negative by having a row x ≥ 0, which is rewritten like any other. *)
Definition substitution_keeps_solutions := forall n ε a j,
  (j < n)%nat -> coef a j <> 0 ->
  (forall x, exists! y, nine n ε a j y = x) /\
  (forall c y, slack n ε (rewritten a j c) y = slack n ε c (nine n ε a j y)) /\
  (forall y, slack n ε (rewritten a j a) y = Rabs (coef a j) * y j).

(** -2x + y ≥ 4 gives x = (4 - y)/(-2) - d, which is -4 at d = 3, y = 2. *)
Definition substitution_keeps_solutions_example :=
  let a := Row (vec [-2; 1]) 4 0 in coef a 0%nat <> 0 /\ nine 2 1 a 0 (vec [3; 2]) 0%nat = -4.

Definition for_small (P : R -> Prop) := exists δ, δ > 0 /\ forall ε, 0 < ε < δ -> P ε.

Definition zero_solves_without_residuals := forall n k (rows : nat -> row),
  (each i < k, ~ residual (rows i)) -> for_small (fun ε => each i < k, slack n ε (rows i) zero >= 0).

Definition zero_solves_without_residuals_example := ~ residual (Row (vec [1; -1]) (-2) 1).

(** * 4. Residual elimination under the least-index rule *)

(** Column j holds a free variable (None), or a multiple of the slack of row i (Some i), which is non-negative.
    [unknowns] gives the system's own unknowns in terms of ε and the current variables. *)
Record tableau := Tableau { rows : nat -> row; basis : nat -> option nat; unknowns : R -> vector -> vector }.

(** The paper's form has ≥ and > alone. [signs j = Some i] declares that line i reads x_j ≥ 0. *)
Definition paper_form sys (signs : nat -> option nat) :=
  (each i < (height sys), rel (line sys i) = Ge \/ rel (line sys i) = Gt) /\
  each j < (width sys), forall i, signs j = Some i ->
    (i < height sys)%nat /\ rel (line sys i) = Ge /\ rhs (line sys i) = 0 /\
    each l < (width sys), lhs (line sys i) l = if l =? j then 1 else 0.

Definition row_of (c : relation) := Row (lhs c) (rhs c) (match rel c with Gt => 1 | _ => 0 end).
Definition start sys signs := Tableau (fun i => row_of (line sys i)) signs (fun _ x => x).

Definition substitute sys (t : tableau) (r j : nat) := Tableau
  (fun i => rewritten (rows t r) j (rows t i))
  (fun l => if l =? j then Some r else basis t l)
  (fun ε y => unknowns t ε (nine (width sys) ε (rows t r) j y)).

(** The rule may take over from the start, or after substitutions chosen in any other way. *)
Inductive reachable sys : tableau -> Prop :=
| at_start signs : paper_form sys signs -> reachable sys (start sys signs)
| by_nine t r j : reachable sys t -> (r < height sys)%nat -> (j < width sys)%nat -> coef (rows t r) j <> 0 ->
    reachable sys (substitute sys t r j).

(** The rule takes the first residual among the rows that are [kept], that is, not excluded. Among the columns that
    can raise it, it takes a free one if there is one, else the slack of the earliest row. *)
Definition first_residual sys (kept : nat -> Prop) t r :=
  (r < height sys)%nat /\ kept r /\ residual (rows t r) /\ each i < r, kept i -> ~ residual (rows t i).
Definition usable t r j := coef (rows t r) j > 0 \/ basis t j = None /\ coef (rows t r) j <> 0.
Definition rank t j : nat := match basis t j with None => 0 | Some i => S i end.
Definition least_column sys t r j :=
  (j < width sys)%nat /\ usable t r j /\ each l < (width sys), usable t r l -> (rank t j <= rank t l)%nat.
Definition step sys kept t t' :=
  exists r j, first_residual sys kept t r /\ least_column sys t r j /\ t' = substitute sys t r j.
Definition run sys kept (t : nat -> tableau) m :=
  reachable sys (t 0%nat) /\ each s < m, step sys kept (t s) (t (S s)).

Definition in_basis sys t i := some j < (width sys), basis t j = Some i.

(** A run never comes back to the same set of basis rows, in whatever columns and at whatever scales. *)
Definition least_index_never_cycles := forall sys kept t m,
  run sys kept t m -> (m > 0)%nat -> ~ each i < (height sys), in_basis sys (t 0%nat) i <-> in_basis sys (t m) i.

(** Weight 1 on row r, and on each basis row the weight that cancels its column. *)
Definition multipliers sys t r : vector := fun i =>
  (if i =? r then 1 else 0) +
  Σ j < (width sys), (if rank t j =? S i then - coef (rows t r) j / coef (rows t i) j else 0).

Definition ends_with_solution sys (kept : nat -> Prop) t :=
  (each i < (height sys), kept i -> ~ residual (rows t i)) /\
  for_small (fun ε => each i < (height sys), kept i -> satisfies (width sys) (unknowns t ε zero) (line sys i)).
Definition ends_with_certificate sys kept t := exists r,
  first_residual sys kept t r /\ (each j < (width sys), ~ usable t r j) /\ certificate (multipliers sys t r) sys.

(** On k rows a run has fewer than 2^k steps, and where it cannot go on it holds a solution or a certificate. *)
Definition least_index_terminates := forall sys kept t m,
  run sys kept t m ->
  (m < 2 ^ height sys)%nat /\
  ((exists t', step sys kept (t m) t') \/ ends_with_solution sys kept (t m) \/ ends_with_certificate sys kept (t m)).

(** So every system in the paper's form has one or the other: the test of inconsistency is complete. *)
Definition solution_or_certificate := forall sys signs,
  paper_form sys signs -> (exists x, solves x sys) \/ (exists m, certificate m sys).

(** With exclusion, each move is a step or drops the first residual, perhaps with other rows. That ends too. *)
Definition drop sys (kept kept' : nat -> Prop) t :=
  (exists r, first_residual sys kept t r /\ ~ kept' r) /\ forall i, kept' i -> kept i.
Definition exclusion_terminates := forall sys kept t,
  reachable sys (t 0%nat) ->
  ~ forall s, step sys (kept s) (t s) (t (S s)) /\ kept (S s) = kept s \/
              drop sys (kept s) (kept (S s)) (t s) /\ t (S s) = t s.

(** -x + y > 1, x ≥ b, -y ≥ -3 and y ≥ 0, with x free. There is a solution for b = 1 and none for b = 2. *)
Definition sample b := system_of 2
  [Relation (vec [-1; 1]) Gt 1; Relation (vec [1; 0]) Ge b; Relation (vec [0; -1]) Ge (-3); Relation (vec [0; 1]) Ge 0].
Definition all (i : nat) := True.
Definition least_index_never_cycles_example := exists t, run (sample 1) all t 2.
Definition least_index_terminates_example :=
  (exists t, run (sample 1) all t 2 /\ ends_with_solution (sample 1) all (t 2%nat)) /\
  (exists t, run (sample 2) all t 2 /\ ends_with_certificate (sample 2) all (t 2%nat)).
Definition solution_or_certificate_example := forall b, paper_form (sample b) (fun j => nth j [None; Some 3%nat] None).
Definition exclusion_terminates_example :=
  exists t, reachable (sample 2) t /\ drop (sample 2) all (fun i => i <> 2%nat) t.

(** * 5. The polygon *)

Definition tan_pi_4 := tan (PI / 4) = 1.

Definition tan_below_one_from_5 := forall n, (n >= 5)%nat -> tan (PI / INR n) < 1.
Definition tan_below_one_from_5_example := tan (PI / 5) < 1 /\ tan (PI / 3) > 1.

Definition polygon_exceeds_circle := forall n, (n >= 3)%nat -> INR n * tan (PI / INR n) > PI.
Definition polygon_exceeds_circle_example := 3 * tan (PI / 3) > PI.

(** The corrected criterion for n sides and N points. Each n fails it for all large N. *)
Definition criterion (n N : nat) := INR N * (INR n / PI * tan (PI / INR n) - 1) < 1.
Definition no_fixed_polygon := forall n, (n >= 3)%nat -> exists N0, forall N, (N >= N0)%nat -> ~ criterion n N.
Definition no_fixed_polygon_example := criterion 4 3 /\ ~ criterion 4 4.

(** * 6. Trees of linear tests *)

(** A test is a·x ≥ b. Its negation with the branches swapped gives the other three kinds of inequality. *)
Inductive tree := Leaf (outer : bool) | Test (a : vector) (b : R) (yes no : tree).

Fixpoint classify n (t : tree) (x : vector) : bool :=
  match t with Leaf c => c | Test a b yes no => if Rle_dec b (dot n a x) then classify n yes x else classify n no x end.
Fixpoint tests (t : tree) : nat := match t with Leaf _ => 0 | Test _ _ yes no => 1 + tests yes + tests no end.

Definition midpoint (x y : vector) : vector := fun l => (x l + y l) / 2.
Definition separates_midpoints n t (p : nat -> vector) m :=
  each i < m, classify n t (p i) = true /\ each j < i, classify n t (midpoint (p i) (p j)) = false.

Definition midpoint_tree_lower_bound := forall n t p m,
  (m >= 2)%nat -> separates_midpoints n t p m -> (tests t >= m)%nat.

(** Three tests for the three corners of a triangle, so the bound is attained. *)
Definition midpoint_tree_lower_bound_example := separates_midpoints 2
  (Test (vec [1; 0]) 2 (Leaf true) (Test (vec [0; 1]) 2 (Leaf true) (Test (vec [1; 1]) 1 (Leaf false) (Leaf true))))
  (vecs [[0; 0]; [2; 0]; [0; 2]]) 3.
