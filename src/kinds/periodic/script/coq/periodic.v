(* From the marks of finitely many sizes of one pile to all sizes. *)

(*@ unpack *)
(** A run gives the marks of a position and of those above it: each digit, from the lowest,
    counts into [markKinds], and 0 leaves a position without a mark. *)
Fixpoint addRun (c : nat) (p : Position) (x : Z) (t : Tree) : Tree :=
  match c, x with
  | S d, Zpos _ =>
    addRun d (growBy p 1) (Z.shiftr x digitBits)
      match Z.to_nat (Z.land x (Z.ones digitBits)) with
      | O => t
      | S i => insertAt (pathOf p) (p, nth i markKinds noMark) t
      end
  | _, _ => t
  end.
Definition addRuns (l : list (Position * Z)) (t : Tree) : Tree :=
  fold_left (fun t '(p, x) => addRun (S (Z.to_nat (Z.log2 x))) p x t) l t.

(*@ periodic *)
Lemma pileGrows p d : pileOf (growBy p d) = pileOf p + d.
Proof. reflexivity. Qed.
Lemma growTwice p d e : growBy (growBy p d) e = growBy p (d + e).
Proof. unfold growBy. cbn. rewrite Z.add_assoc. reflexivity. Qed.
Lemma growNothing p : growBy p 0 = p.
Proof. destruct p. unfold growBy. cbn. rewrite Z.add_0_r. reflexivity. Qed.
Lemma periodPositive : 0 < thePeriod /\ 0 <= repeatsFrom <= steadyFrom.
Proof. easy. Qed.

Definition shiftBy p t := growBy p (thePeriod * t).

Ltac unfoldShift := cbv beta delta [shiftBy growBy]; unfoldRules.

Transparent Legal after ending stuck start candidates.
Definition endingRay p : Constant (fun t => ending (shiftBy p t)).
  unfoldShift; followRay.
Defined.
Definition stuckRay p : Constant (fun t => stuck (shiftBy p t)).
  unfoldShift; followRay.
Defined.
Definition candidatesRay p : Constant (fun t => candidates (shiftBy p t)).
  unfoldShift; followRay.
Defined.
Definition legalRay p a : Truth (fun t => Legal (shiftBy p t) a).
  destruct a; unfoldShift; followRay.
Defined.
Definition afterRay p a : Constant (fun t => shiftBy (after (shiftBy p t) a) (- t)).
  destruct a; unfoldShift; followRay.
Defined.
Definition startRay x : Constant (fun t => shiftBy (start (x + thePeriod * t)) (- t)).
  unfoldShift; followRay.
Defined.
Opaque Legal after ending stuck start candidates pileOf growBy thePeriod repeatsFrom steadyFrom
  endingRay stuckRay candidatesRay legalRay afterRay startRay.

Lemma shiftTwice p t u : shiftBy (shiftBy p t) u = shiftBy p (t + u).
Proof. unfold shiftBy. rewrite growTwice, Z.mul_add_distr_l. reflexivity. Qed.
Lemma shiftNothing p : shiftBy p 0 = p.
Proof. unfold shiftBy. rewrite Z.mul_0_r. apply growNothing. Qed.
Lemma shiftBack p q t : shiftBy p (- t) = shiftBy q 0 -> p = shiftBy q t.
Proof.
  rewrite shiftNothing. intros <-. rewrite shiftTwice, Z.add_opp_diag_l, shiftNothing. reflexivity.
Qed.

(* The table is a variable here, so that no tactic starts to compute it. *)
Section Table.
Variable theTable : Tree.

(** From [repeatsFrom] on, a position has the mark of the one a whole number of periods below. *)
Definition periodsIn p := if pileOf p <? repeatsFrom then 0 else (pileOf p - repeatsFrom) / thePeriod.
Definition theMark p := markIn theTable (shiftBy p (- periodsIn p)).

Lemma markRepeats p t : repeatsFrom <= pileOf p -> 0 <= t -> theMark (shiftBy p t) = theMark p.
Proof.
  intros R T. destruct periodPositive as [P _]. unfold theMark. rewrite shiftTwice.
  replace (t + - periodsIn (shiftBy p t)) with (- periodsIn p); [reflexivity|].
  unfold periodsIn, shiftBy. rewrite pileGrows, !(proj2 (Z.ltb_ge _ _)) by nia.
  rewrite Z.add_sub_swap, (Z.mul_comm _ t), Z.div_add; lia.
Qed.

(** The rules are the same at p and any number of periods above, and lead to marks that repeat. *)
Definition steadyMove p a : bool :=
  isAnswered (legalRay p a) &&
  if isLegal p a then isAnswered (afterRay p a) && (repeatsFrom <=? pileOf (after p a)) else true.
Definition steadyAt p : bool :=
  isAnswered (endingRay p) &&
  if ending p then true
  else isAnswered (stuckRay p) && isAnswered (candidatesRay p) && forallb (steadyMove p) (candidates p).

Lemma steadyMoves p t : steadyAt p = true -> 0 <= t ->
  resultAt (shiftBy p t) = resultAt p /\
  Forall2 (fun q s => s = shiftBy q t /\ repeatsFrom <= pileOf q) (movesFrom p) (movesFrom (shiftBy p t)).
Proof.
  intros [E H] % andb_prop T. unfold resultAt, movesFrom.
  rewrite (constantSpec _ _ t E T), shiftNothing. destruct (ending p); [split; constructor|].
  apply andb_prop in H as [[U C] % andb_prop H].
  rewrite (constantSpec _ _ t U T), (constantSpec _ _ t C T), shiftNothing. split; [reflexivity|].
  clear E U C. induction (candidates p) as [|a l R]; [constructor|].
  apply andb_prop in H as [[L A] % andb_prop H]. cbn [filter].
  replace (isLegal (shiftBy p t) a) with (isLegal p a).
  - destruct (isLegal p a); [|exact (R H)]. apply andb_prop in A as [A B].
    constructor; [|exact (R H)]. split; [|apply Z.leb_le, B]. apply shiftBack.
    rewrite (constantSpec _ _ t A T), (shiftNothing p). reflexivity.
  - apply eq_true_iff_eq. rewrite !isLegalSpec, (truthSpec _ _ t L T), shiftNothing. reflexivity.
Qed.

Lemma steadyRight p t : steadyAt p = true -> repeatsFrom <= pileOf p -> 0 <= t ->
  rightAt theMark pileOf (shiftBy p t) = rightAt theMark pileOf p.
Proof.
  intros H R T. destruct (steadyMoves p t H T) as [E F]. unfold rightAt.
  rewrite E, markRepeats by assumption. generalize (theMark p). intros m.
  assert (K : forall q k, repeatsFrom <= pileOf q ->
    fallsTo pileOf (shiftBy p t) m (shiftBy q t) k = fallsTo pileOf p m q k).
  { intros q k Q. apply eq_true_iff_eq. unfold fallsTo. rewrite !decideSpec.
    unfold Below, shiftBy. rewrite !pileGrows. pose proof periodPositive. nia. }
  assert (A : existsb (keepsLower theMark pileOf (shiftBy p t) m) (movesFrom (shiftBy p t)) =
              existsb (keepsLower theMark pileOf p m) (movesFrom p) /\
              forallb (keepsUpper theMark pileOf (shiftBy p t) m) (movesFrom (shiftBy p t)) =
              forallb (keepsUpper theMark pileOf p m) (movesFrom p)).
  { induction F as [|q s l k [-> Q] _ [A B]]; cbn [existsb forallb]; [split; reflexivity|].
    rewrite A, B. unfold keepsLower, keepsUpper. rewrite markRepeats, K by assumption.
    split; reflexivity. }
  destruct A as [A B], F; [|cbv zeta; rewrite A, B]; reflexivity.
Qed.

(** Checks p and the positions whole periods above it, one by one until they are steady. *)
Fixpoint rightUpwards (c : nat) p : bool :=
  rightAt theMark pileOf p &&
  if steadyFrom <=? pileOf p then steadyAt p
  else match c with O => false | S d => rightUpwards d (shiftBy p 1) end.

Lemma rightUpwardsSpec c : forall p t,
  rightUpwards c p = true -> 0 <= t -> rightAt theMark pileOf (shiftBy p t) = true.
Proof.
  pose proof periodPositive as P.
  induction c as [|c H]; intros p t [R U] % andb_prop T; destruct (Z.leb_spec steadyFrom (pileOf p));
    try discriminate U; try (rewrite steadyRight by (assumption || lia); exact R).
  destruct (Z.eq_dec t 0) as [-> | N]; [rewrite shiftNothing; exact R|].
  replace t with (1 + (t - 1)) by lia. rewrite <- shiftTwice. apply H; [exact U | lia].
Qed.

Definition stepsToSteady := Z.to_nat (steadyFrom - repeatsFrom).
Definition rightEntry p : bool :=
  if pileOf p <? repeatsFrom then rightAt theMark pileOf p else rightUpwards stepsToSteady p.

Lemma rightEverywhere : allEntries rightEntry theTable = true -> forall p, rightAt theMark pileOf p = true.
Proof.
  intros H p. destruct periodPositive as [P _].
  destruct (allEntriesSpec _ _ (shiftBy p (- periodsIn p)) H) as [U | R]; [apply rightIfUnmarked, U|].
  unfold rightEntry, periodsIn in R. destruct (Z.ltb_spec (pileOf p) repeatsFrom) as [L | L].
  - change (- 0) with 0 in R. rewrite shiftNothing, (proj2 (Z.ltb_lt _ _) L) in R. exact R.
  - pose proof (Z.mul_div_le (pileOf p - repeatsFrom) _ P).
    rewrite (proj2 (Z.ltb_ge _ _)) in R by (unfold shiftBy; rewrite pileGrows; lia).
    rewrite (shiftBack p _ ((pileOf p - repeatsFrom) / thePeriod) (eq_sym (shiftNothing _))).
    apply (rightUpwardsSpec _ _ _ R), Z.div_pos; lia.
Qed.

Hypothesis entriesAreRight : allEntries rightEntry theTable = true.

Lemma markedVerdict r p : markedResult (theMark p) = Some r -> Verdict r p.
Proof. exact (marksAreSound _ _ (rightEverywhere entriesAreRight) p r). Qed.

Definition sameResult r s := noBetter r s && noBetter s r.

Section Starts.
  (** A says which starts are asked about, and C which of them are said to have the result r. *)
  Variables (r : Result) (A C : Z -> Prop).
  Variables (decideA : forall x, Decide (A x)) (decideC : forall x, Decide (C x)).
  Variable rayA : forall x, Truth (fun t => A (x + thePeriod * t)).
  Variable rayC : forall x, Truth (fun t => C (x + thePeriod * t)).

  Definition startFits (e : bool) x : bool :=
    match markedResult (theMark (start x)), decide (C x) with
    | Some s, true => sameResult r s
    | Some s, false => negb (e && sameResult r s)
    | None, c => negb (e || c)
    end.
  Definition startIsRight e x : bool :=
    if decide (A x)
    then startFits e x && ((x <? steadyFrom) || isAnswered (rayA x) && isAnswered (rayC x) &&
                           isAnswered (startRay x) && (repeatsFrom <=? pileOf (start x)))
    else (x <? steadyFrom) || isAnswered (rayA x).
  Definition startsAreRight e := forallb (startIsRight e) (fromTo 0 (steadyFrom + thePeriod - 1)).

  Lemma everyStartFits e x : startsAreRight e = true -> 0 <= x -> A x -> startFits e x = true.
  Proof.
    intros H X. pose proof periodPositive as P.
    assert (F : forall y, 0 <= y <= steadyFrom + thePeriod - 1 -> startIsRight e y = true)
      by (intros y Y; apply (proj1 (forallb_forall _ _) H), inFromTo, Y).
    unfold startIsRight in F. destruct (Z.lt_ge_cases x steadyFrom) as [L | L].
    - intros D. specialize (F x ltac:(lia)). rewrite (proj2 (decideSpec _) D) in F.
      apply andb_prop in F. apply F.
    - assert (exists y t, x = y + thePeriod * t /\ 0 <= t /\ steadyFrom <= y < steadyFrom + thePeriod)
        as (y & t & -> & T & Y).
      { exists (steadyFrom + (x - steadyFrom) mod thePeriod), ((x - steadyFrom) / thePeriod).
        pose proof (Z.div_mod (x - steadyFrom) thePeriod). pose proof (Z.div_pos (x - steadyFrom) thePeriod).
        pose proof (Z.mod_pos_bound (x - steadyFrom) thePeriod). lia. }
      specialize (F y ltac:(lia)). rewrite (proj2 (Z.ltb_ge _ _)) in F by lia.
      assert (E : y + thePeriod * 0 = y) by lia. intros D. destruct (decide (A y)) eqn:B.
      + apply andb_prop in F as [F [[[_ U] % andb_prop V] % andb_prop W % Z.leb_le] % andb_prop].
        pose proof (truthSpec _ _ t U T) as K. pose proof (shiftBack _ _ _ (constantSpec _ _ t V T)) as M.
        cbv beta in K. rewrite E in K, M. unfold startFits. rewrite M, markRepeats by assumption.
        replace (decide (C (y + thePeriod * t))) with (decide (C y)); [exact F|].
        apply eq_true_iff_eq. rewrite !decideSpec. symmetry. exact K.
      + apply (truthSpec _ _ t F T) in D. rewrite E in D. apply (decideSpec (A y)) in D. congruence.
  Qed.

  Lemma resultWhenever : startsAreRight false = true -> forall x, 0 <= x -> A x -> C x -> Verdict r (start x).
  Proof.
    intros H x X D E. apply markedVerdict. pose proof (everyStartFits _ x H X D) as F.
    unfold startFits in F. rewrite (proj2 (decideSpec _) E) in F.
    destruct (markedResult _) as [[]|], r; easy.
  Qed.

  Lemma resultExactly : startsAreRight true = true -> forall x, 0 <= x -> A x -> Verdict r (start x) <-> C x.
  Proof.
    intros H x X D. pose proof (everyStartFits _ x H X D) as F. unfold startFits in F.
    rewrite <- (decideSpec (C x)). destruct (markedResult _) as [s|] eqn:M; [|discriminate F].
    apply markedVerdict in M. split.
    - intros V. rewrite (verdictUnique _ _ _ V M) in F. destruct (decide (C x)), s; easy.
    - intros E. rewrite E in F. destruct r, s; easy.
  Qed.
End Starts.
End Table.

(** Here the kernel verifies every mark against the rules. *)
Lemma tableIsRight : allEntries (rightEntry markTable) markTable = true.
Proof. vm_cast_no_check (eq_refl true). Qed.

Transparent Legal after ending stuck start candidates pileOf.

Ltac byMarks L r A C :=
  let H := fresh in
  unshelve epose proof (L markTable tableIsRight r A C _ _ _ _ _) as H;
    [unfoldRules; followRay | followRay | vm_cast_no_check (eq_refl true) |];
  let x := fresh in let X := fresh in
  intros x X; solve [exact (H x X) | exact (H x X I)].

Ltac startByMarks r := apply (markedVerdict markTable tableIsRight r); vm_compute; reflexivity.
