(* 1. THE GAME

    game ''No repeats''
    param K = 5
    pile n = 2000
    memory last in 0..K = 0
    move take k in 1..K if k != last: n -= k, last = k

Check this file with Coq: `coqc FILE.v`, or Rocq: `rocq compile FILE.v`.
It needs nothing else. Scripts like it are tested with Coq 8.16.1.
Only part 2 needs reading: hold it against the rules above. Part 3 is the proof.
Part 4 gives the theorems, and prints what they rest on.
*)

(** ========== 2. THE STATEMENT ========== *)

(* Rocq 9 calls the library Stdlib, a name that Coq 8 does not know. *)
Set Warnings "-deprecated-from-Coq".
From Coq Require Import Bool List ZArith Lia.
Import ListNotations.
Local Open Scope Z_scope.
Unset Lia Cache.
Unset Nia Cache.

(** How a game can end. "Next" is the player who would move now. *)
Inductive Result := nextWins | previousWins | noWinner.
Definition noResult : option Result := None.
Definition endsIn (r : Result) : option Result := Some r.

Inductive Player := first | second.
Definition otherPlayer (x : Player) : Player :=
  match x with first => second | second => first end.

(** A position, with a player about to move. *)
Record Position := {
  n : Z;
  last : Z
}.

(** What a player may try to do. *)
Inductive Action : Set :=
  | take (k : Z).

(** When an action is legal. None may leave a pile below 0. *)
Definition Legal (p : Position) (theAction : Action) : Prop :=
  match theAction with
  (* move take k in 1..K if k != last: n -= k, last = k *)
  | take k => (1 <= k /\ k <= 5) /\ k <> last p /\ 0 <= n p - k
  end.

(** The position that an action leaves. *)
Definition after (p : Position) (theAction : Action) : Position :=
  match theAction with
  | take k => {| n := n p - k; last := k |}
  end.

(** The result, if a rule ends the game here before any move. *)
Definition ending (p : Position) : option Result :=
  noResult.

(** The result if the player to move has no legal action. *)
Definition stuck (p : Position) : Result :=
  previousWins.

(** The position at the start. *)
Definition start (n : Z) : Position :=
  {| n := n; last := 0 |}.

(** One move leads from p to q. *)
Definition Move (p q : Position) : Prop :=
  ending p = noResult /\ exists a, Legal p a /\ q = after p a.

(** The game is over at p, with the result r. *)
Definition Over (p : Position) (r : Result) : Prop :=
  ending p = endsIn r \/ (ending p = noResult /\ (forall a, ~ Legal p a) /\ r = stuck p).

(** Win: the player to move can force a win. Lose: the other player can. A draw is neither. *)
Inductive Win : Position -> Prop :=
  | WinNow p : Over p nextWins -> Win p
  | WinByMove p q : Move p q -> Lose q -> Win p
with Lose : Position -> Prop :=
  | LoseNow p : Over p previousWins -> Lose p
  | LoseByEveryMove p : (exists q, Move p q) -> (forall q, Move p q -> Win q) -> Lose p.

(** What is claimed. *)
Definition Claims : Prop :=
  (Win (start 2000)) /\
  (forall n, 0 <= n -> (Lose (start n) <-> n mod 13 = 0 \/ n mod 13 = 7)) /\
  (forall n, 0 <= n -> (Win (start n) <-> ~ (n mod 13 = 0 \/ n mod 13 = 7))).

(** ========== 3. THE PROOF ========== *)

(** [decide P] is true exactly when P holds. Coq verifies that for each way of computing it below. *)
Class Decide (P : Prop) := decideBy { decide : bool; decideSpec : decide = true <-> P }.
Arguments decideBy {P}.
Arguments decide P {_}.
Arguments decideSpec P {_}.

(* The second part waits behind [unit], so that it is computed only if the first leaves a doubt. *)
Definition decideAnd P Q (x : Decide P) (y : unit -> Decide Q) : Decide (P /\ Q).
  refine (decideBy (if decide P then @decide Q (y tt) else false) _).
  abstract (destruct x as [[] X], (y tt) as [[] Y]; cbn; intuition congruence).
Defined.
Definition decideOr P Q (x : Decide P) (y : unit -> Decide Q) : Decide (P \/ Q).
  refine (decideBy (if decide P then true else @decide Q (y tt)) _).
  abstract (destruct x as [[] X], (y tt) as [[] Y]; cbn; intuition congruence).
Defined.
Definition decideImplies (P Q : Prop) (x : Decide P) (y : unit -> Decide Q) : Decide (P -> Q).
  refine (decideBy (if decide P then @decide Q (y tt) else true) _).
  abstract (destruct x as [[] X], (y tt) as [[] Y]; cbn; intuition congruence).
Defined.
Definition decideIn (x : Z) (l : list Z) : Decide (In x l).
  refine (decideBy (existsb (Z.eqb x) l) _).
  abstract (induction l as [|y l H]; cbn; [|rewrite orb_true_iff, Z.eqb_eq]; intuition congruence).
Defined.
Definition decideTurn (x y : Player) : Decide (x = y).
  refine (decideBy (match x, y with first, first | second, second => true | _, _ => false end) _).
  abstract (destruct x, y; intuition congruence).
Defined.

Ltac findDecision :=
  intros; cbv beta iota;
  lazymatch goal with |- Decide ?G =>
    lazymatch G with
    | True => exact (@decideBy True true (conj (fun _ => I) (fun _ => eq_refl)))
    | False => exact (@decideBy False false (conj diff_false_true (False_ind _)))
    | ?P /\ ?Q => apply (decideAnd P Q); findDecision
    | ?P \/ ?Q => apply (decideOr P Q); findDecision
    | ?P -> ?Q => apply (decideImplies P Q); findDecision
    | ?x <= ?y => exact (decideBy (x <=? y) (Z.leb_le x y))
    | ?x < ?y => exact (decideBy (x <? y) (Z.ltb_lt x y))
    | ?x >= ?y => exact (decideBy (y <=? x) (iff_trans (Z.leb_le y x) (iff_sym (Z.ge_le_iff x y))))
    | ?x > ?y => exact (decideBy (y <? x) (iff_trans (Z.ltb_lt y x) (iff_sym (Z.gt_lt_iff x y))))
    | @eq Z ?x ?y => exact (decideBy (x =? y) (Z.eqb_eq x y))
    | @eq Player ?x ?y => exact (decideTurn x y)
    | ?b = true => exact (decideBy b (iff_refl G))
    | In ?x ?l => exact (decideIn x l)
    | _ => let H := eval red in G in change (Decide H); findDecision
    end
  end.
#[local] Hint Extern 0 (Decide _) => findDecision : typeclass_instances.

Fixpoint countUp (a : Z) (c : nat) : list Z :=
  match c with O => [] | S d => a :: countUp (a + 1) d end.

(** a, a + 1, ..., b. *)
Definition fromTo (a b : Z) : list Z := countUp a (Z.to_nat (b - a + 1)).

(** The lists that f gives for the members of l, joined. *)
Definition forEach {A} (l : list Z) (f : Z -> list A) : list A := flat_map f l.

Definition absOf (x : Z) : Z := Z.max x (- x).

Definition candidates (p : Position) : list Action :=
  forEach (fromTo 1 5) (fun k => [take k]).

Lemma inFromTo x a b : In x (fromTo a b) <-> a <= x <= b.
Proof.
  enough (H : forall c y, In x (countUp y c) <-> y <= x < y + Z.of_nat c)
    by (unfold fromTo; rewrite H; lia).
  intros c. induction c as [|c H]; intros y; cbn [countUp In]; [|rewrite H]; lia.
Qed.

Lemma inForEach {A} (y : A) l f x : In y (f x) -> In x l -> In y (forEach l f).
Proof. intros F L. apply in_flat_map. exists x. split; assumption. Qed.

(* Unlike [assumption], this never starts to compute a set. *)
Ltac byHypothesis := match goal with H : ?P |- ?Q => constr_eq P Q; exact H end.
Ltac findMember :=
  lazymatch goal with
  | |- In _ (fromTo _ _) => apply inFromTo; split; (byHypothesis || lia)
  | |- _ => byHypothesis
  end.
Ltac findCandidate :=
  lazymatch goal with
  | |- In _ (_ ++ _) => apply in_or_app; solve [left; findCandidate | right; findCandidate]
  | |- In _ (forEach _ _) =>
    eapply inForEach; [cbv beta; findCandidate | findMember]
  | |- _ => left; reflexivity
  end.

Lemma legalIsCandidate p a : Legal p a -> In a (candidates p).
Proof.
  destruct a; cbv beta iota delta [Legal candidates]; intros H;
    repeat match goal with H : _ /\ _ |- _ => destruct H end; findCandidate.
Qed.

Definition decideLegal p a : Decide (Legal p a).
  destruct a; findDecision.
Defined.
#[local] Existing Instance decideLegal.

(* From here on the argument is the same for every game. *)
Opaque Legal after ending stuck start candidates decideLegal.

Definition isLegal p a : bool := @decide _ (decideLegal p a).
Definition movesFrom p : list Position :=
  match ending p with Some _ => [] | None => map (after p) (filter (isLegal p) (candidates p)) end.
Definition resultAt p : Result := match ending p with Some r => r | None => stuck p end.

Lemma isLegalSpec p a : isLegal p a = true <-> Legal p a.
Proof. apply decideSpec. Qed.

Lemma moveSpec p q : Move p q <-> In q (movesFrom p).
Proof.
  unfold Move, movesFrom, noResult. destruct (ending p) as [r|].
  - split; [intros [[=] _] | intros []].
  - rewrite in_map_iff. setoid_rewrite filter_In. setoid_rewrite isLegalSpec. split.
    + intros (_ & a & L & ->). exists a. auto using legalIsCandidate.
    + intros (a & <- & _ & L). eauto.
Qed.

Lemma overOrMove p : (movesFrom p = [] /\ Over p (resultAt p)) \/ exists q, Move p q.
Proof.
  pose proof (moveSpec p) as M. destruct (movesFrom p) as [|q l].
  - left. split; [reflexivity|]. unfold Over, Move, resultAt in *.
    destruct (ending p); [left; reflexivity|]. right. repeat split.
    intros a L. apply (M (after p a)). split; [reflexivity | eauto].
  - right. exists q. apply M. left. reflexivity.
Qed.

Lemma overStops p r q : Over p r -> Move p q -> False.
Proof.
  intros [E | (_ & H & _)] (F & a & L & _); [rewrite E in F; discriminate F | exact (H a L)].
Qed.

Lemma overResult p r : Over p r -> r = resultAt p.
Proof. unfold resultAt. intros [-> | (-> & _ & ->)]; reflexivity. Qed.

Scheme winInduction := Minimality for Win Sort Prop
  with loseInduction := Minimality for Lose Sort Prop.
Combined Scheme playInduction from winInduction, loseInduction.

Lemma neverBoth : (forall p, Win p -> ~ Lose p) /\ (forall p, Lose p -> ~ Win p).
Proof.
  assert (U : forall p, Over p nextWins -> Over p previousWins -> False).
  { intros p A B. apply overResult in A, B. rewrite <- A in B. discriminate B. }
  apply playInduction.
  - intros p A H. inversion H as [r B | r [q M] _]; eauto using overStops.
  - intros p q M _ N H. inversion H as [r B | r _ W]; [eauto using overStops | exact (N (W q M))].
  - intros p A H. inversion H; eauto using overStops.
  - intros p [q M] _ N H. inversion H as [r B | r s A L]; [eauto using overStops | exact (N s A L)].
Qed.

(** With best play, the game from p has the result r. *)
Definition Verdict (r : Result) (p : Position) : Prop :=
  match r with nextWins => Win p | previousWins => Lose p | noWinner => ~ Win p /\ ~ Lose p end.

Lemma verdictUnique r s p : Verdict r p -> Verdict s p -> r = s.
Proof. pose proof (proj1 neverBoth p). destruct r, s; cbn [Verdict]; tauto. Qed.

(** Progress: a size x with a rank r is below a size y with a rank s. This cannot go on for ever. *)
Definition Below (x r y s : Z) : Prop := 0 <= x /\ 0 <= r /\ (x < y \/ (x = y /\ r < s)).

Lemma belowInduction (P : Z -> Z -> Prop) :
  (forall y s, (forall x r, Below x r y s -> P x r) -> P y s) -> forall y s, P y s.
Proof.
  intros H y. induction y as [y Y] using (well_founded_ind (Z.lt_wf 0)).
  intros s. induction s as [s R] using (well_founded_ind (Z.lt_wf 0)).
  apply H. intros x r (A & B & [C | [-> C]]); [apply Y | apply R]; split; assumption.
Qed.

Definition pileOf (p : Position) : Z := n p.

(** A player aims at a win, or at least at not losing. *)
Inductive Aim := toWin | notToLose.

(** Positions that this player can leave to the opponent. *)
Record SafeClass := safeClass { aimOf : Aim; rankOf : Z; Member : Position -> Prop }.

(** The result suits the player, who is to move; or who has just moved. *)
Definition SuitsNext g r : Prop :=
  match r, g with nextWins, _ | noWinner, notToLose => True | _, _ => False end.
Definition SuitsPrevious g r : Prop :=
  match r, g with previousWins, _ | noWinner, notToLose => True | _, _ => False end.

Definition StuckWith (G : Result -> Prop) p : Prop := G (stuck p) /\ forall a, ~ Legal p a.
Definition EndsWith (G : Result -> Prop) p : Prop :=
  match ending p with Some r => G r | None => StuckWith G p end.

Fixpoint SomeOf {A} (P : A -> Prop) (l : list A) : Prop :=
  match l with [] => False | x :: k => P x \/ SomeOf P k end.

(** The player leaves p: it is in a class of l that serves the aim and meets F, or the game has
    ended well. *)
Definition Leaves g (F : SafeClass -> Position -> Prop) l p : Prop :=
  SomeOf (fun c => Member c p /\ F c p /\
    match g, aimOf c with toWin, notToLose => False | _, _ => True end) l
  \/ EndsWith (SuitsPrevious g) p.

(** The player is to move at p: the game has ended well, or the action b leaves a good position. *)
Definition Plays g F (b : option Action) l p : Prop :=
  match ending p, b with
  | Some r, _ => SuitsNext g r
  | None, Some a =>
    (Legal p a -> Leaves g F l (after p a)) /\ (~ Legal p a -> StuckWith (SuitsNext g) p)
  | None, None => StuckWith (SuitsNext g) p
  end.

(** A win needs progress from p, in the class c, to q, in the class d. *)
Definition Progress c p d q : Prop :=
  match aimOf c with toWin => Below (pileOf q) (rankOf d) (pileOf p) (rankOf c) | notToLose => True end.
Definition Anywhere (c : SafeClass) (p : Position) : Prop := True.

(** A row of the table: from the class c, after the opponent's a, the reply b leads into one of l. *)
Definition Row c a b l : Prop :=
  forall p, Member c p -> ending p = None -> Legal p a -> Plays (aimOf c) (Progress c p) b l (after p a).

(** The opponent has no moves from c but those of l, and if the game is over there it has ended well. *)
Definition OnlyMoves c (l : list Action) : Prop :=
  forall p, Member c p ->
    match ending p with
    | Some r => SuitsPrevious (aimOf c) r
    | None => (forall a, Legal p a -> In a l) /\ (SuitsPrevious (aimOf c) (stuck p) \/ SomeOf (Legal p) l)
    end.

(** What it is for the player to move at p, or for the other one, to reach an aim. *)
Definition NextReaches g p : Prop := match g with toWin => Win p | notToLose => ~ Lose p end.
Definition PreviousReaches g p : Prop := match g with toWin => Lose p | notToLose => ~ Win p end.

Lemma someOfSpec {A} (P : A -> Prop) l : SomeOf P l -> exists x, In x l /\ P x.
Proof. induction l as [|x l H]; cbn; [easy|]. intros [X | (y & Y & Q) % H]; eauto. Qed.

Lemma endsWithSpec G p : EndsWith G p -> exists r, Over p r /\ G r.
Proof.
  unfold EndsWith, StuckWith, Over, endsIn, noResult. destruct (ending p) as [r|].
  - exists r. auto.
  - exists (stuck p). tauto.
Qed.

Lemma overNext g p r : Over p r -> SuitsNext g r -> NextReaches g p.
Proof.
  intros V H. destruct g; [destruct r; try destruct H; exact (WinNow p V)|].
  intros L. inversion L as [q W | q [s M] _]; [|exact (overStops _ _ _ V M)].
  apply overResult in V, W. rewrite V, <- W in H. exact H.
Qed.

Lemma overPrevious g p r : Over p r -> SuitsPrevious g r -> PreviousReaches g p.
Proof.
  intros V H. destruct g; [destruct r; try destruct H; exact (LoseNow p V)|].
  intros L. inversion L as [q W | q s M _]; [|exact (overStops _ _ _ V M)].
  apply overResult in V, W. rewrite V, <- W in H. exact H.
Qed.

Lemma playsSpec g F b l p : Plays g F b l p -> NextReaches g p \/ exists q, Move p q /\ Leaves g F l q.
Proof.
  assert (E : EndsWith (SuitsNext g) p -> NextReaches g p)
    by (intros (r & V & H) % endsWithSpec; exact (overNext g p r V H)).
  unfold Plays, Move, EndsWith, noResult in *. destruct (ending p); [auto|]. destruct b as [a|]; [|auto].
  intros [A B]. pose proof (isLegalSpec p a) as L. destruct (isLegal p a).
  - right. exists (after p a). intuition eauto.
  - left. apply E, B. intuition discriminate.
Qed.

Lemma leavesSpec g F l p : Leaves g F l p ->
  PreviousReaches g p \/ exists c, In c l /\ Member c p /\ F c p /\ (g = toWin -> aimOf c = toWin).
Proof.
  intros [(c & C & M & H & G) % someOfSpec | (r & V & H) % endsWithSpec].
  - right. exists c. destruct g, (aimOf c) eqn:E; intuition discriminate.
  - left. exact (overPrevious g p r V H).
Qed.

Section Closed.
  Variable allClasses : list SafeClass.

  (** Every move from the class has a row, which leads back into the classes. *)
  Definition Closed c : Prop := exists k, OnlyMoves c k /\
    Forall (fun a => exists b l, Row c a b l /\ Forall (fun d => In d allClasses) l) k.

  Hypothesis allClosed : Forall Closed allClasses.

  Lemma closedSpec c p : In c allClasses -> Member c p ->
    PreviousReaches (aimOf c) p \/ (exists q, Move p q) /\ forall q, Move p q ->
      exists b l, incl l allClasses /\ Plays (aimOf c) (Progress c p) b l q.
  Proof.
    intros C M. destruct (proj1 (Forall_forall _ _) allClosed c C) as (k & K & R). specialize (K p M).
    destruct (overOrMove p) as [[_ V] | X].
    - left. apply (overPrevious _ _ _ V). unfold resultAt. destruct (ending p) eqn:E; [exact K|].
      destruct K as [_ [K | (a & _ & L) % someOfSpec]]; [exact K|].
      destruct (overStops p _ (after p a) V). split; [exact E | eauto].
    - right. split; [exact X|]. intros q (E & a & L & ->). rewrite E in K.
      destruct (proj1 (Forall_forall _ _) R a (proj1 K a L)) as (b & l & W & T).
      exists b, l. split; [apply incl_Forall_in_iff, T | exact (W p M E L)].
  Qed.

  (** With progress in every round play ends, and it ends in the opponent's defeat. *)
  Lemma safeLoses c p : In c allClasses -> aimOf c = toWin -> Member c p -> Lose p.
  Proof.
    remember (pileOf p) as y eqn:Y. remember (rankOf c) as s eqn:R. revert c p Y R.
    pattern y, s. apply belowInduction. clear y s. intros y s H c p -> -> C G M.
    destruct (closedSpec c p C M) as [L | [X A]]; [rewrite G in L; exact L|].
    apply (LoseByEveryMove p X). intros q (b & l & T & P) % A. unfold Progress in P. rewrite G in P.
    apply playsSpec in P as [W | (s & N & L)]; [exact W|]. apply (WinByMove q s N).
    apply leavesSpec in L as [L | (d & D & K & B & E)]; [exact L|].
    exact (H _ _ B d s eq_refl eq_refl (T d D) (E eq_refl) K).
  Qed.

  Lemma weakenNext g p : NextReaches g p -> ~ Lose p.
  Proof. destruct g; [apply neverBoth | trivial]. Qed.
  Lemma weakenPrevious g p : PreviousReaches g p -> ~ Win p.
  Proof. destruct g; [apply neverBoth | trivial]. Qed.

  (** Whatever the aim, the opponent cannot force a win. *)
  Lemma safeHolds :
    (forall p, Win p -> forall c, In c allClasses -> ~ Member c p) /\
    (forall p, Lose p -> forall g F b l, incl l allClasses -> ~ Plays g F b l p).
  Proof.
    apply playInduction.
    - intros p V c C M. destruct (closedSpec c p C M) as [L | [[q N] _]].
      + exact (weakenPrevious _ _ L (WinNow p V)).
      + exact (overStops _ _ _ V N).
    - intros p q N L H c C M. destruct (closedSpec c p C M) as [K | [_ A]].
      + exact (weakenPrevious _ _ K (WinByMove p q N L)).
      + destruct (A q N) as (b & l & T & P). exact (H _ _ b l T P).
    - intros p V g F b l T [W | (q & N & _)] % playsSpec.
      + exact (weakenNext _ _ W (LoseNow p V)).
      + exact (overStops _ _ _ V N).
    - intros p X W H g F b l T [K | (q & N & [K | (c & C & M & _)] % leavesSpec)] % playsSpec.
      + exact (weakenNext _ _ K (LoseByEveryMove p X W)).
      + exact (weakenPrevious _ _ K (W q N)).
      + exact (H q N c (T c C) M).
  Qed.

  Lemma byLeaving g l p :
    Forall (fun c => In c allClasses) l -> Leaves g Anywhere l p -> PreviousReaches g p.
  Proof.
    intros T % incl_Forall_in_iff [L | (c & C & M & _ & G)] % leavesSpec; [exact L|]. destruct g.
    - exact (safeLoses c p (T c C) (G eq_refl) M).
    - intros W. exact (proj1 safeHolds p W c (T c C) M).
  Qed.

  Lemma byPlaying g b l p :
    Forall (fun c => In c allClasses) l -> Plays g Anywhere b l p -> NextReaches g p.
  Proof.
    intros T P. destruct g.
    - apply playsSpec in P as [W | (q & N & L)]; [exact W|].
      exact (WinByMove p q N (byLeaving toWin l q T L)).
    - intros L. exact (proj2 safeHolds p L _ _ b l (proj2 (incl_Forall_in_iff _ _) T) P).
  Qed.
End Closed.

(** The classes. *)

Definition ClassA := safeClass toWin 0 (fun p => (n p mod 13 = 0 /\ 0 <= n p) /\ (0 <= last p /\ last p <= 5)).

Definition ClassB := safeClass toWin 0 (fun p => (n p mod 13 = 3 /\ 3 <= n p) /\ last p = 3).

Definition ClassC := safeClass toWin 0 (fun p => (n p mod 13 = 5 /\ 5 <= n p) /\ last p = 5).

Definition ClassD := safeClass toWin 0 (fun p => (n p mod 13 = 7 /\ 7 <= n p) /\ (0 <= last p /\ last p <= 5)).

Definition theClasses : list SafeClass := [ClassA; ClassB; ClassC; ClassD].

Ltac unfoldRules := cbv beta iota delta
  [Legal after ending stuck start candidates otherPlayer noResult endsIn absOf pileOf n last ClassA ClassB ClassC ClassD].

Transparent Legal after ending stuck start candidates.

Lemma decideCases P (d : Decide P) : BoolSpec P (~ P) (decide P).
Proof. destruct d as [[] H]; constructor; intuition discriminate. Qed.
Lemma orOtherwise (P Q : Prop) : Decide P -> (~ P -> Q) -> P \/ Q.
Proof. intros D. destruct (decideCases P D); auto. Qed.
Lemma sameTurn (x y : Player) :
  x = y <-> match x, y with first, first | second, second => True | _, _ => False end.
Proof. destruct x, y; intuition discriminate. Qed.
Lemma inWhen {A} (a b : A) l (P Q : Prop) : (P -> b = a) -> (Q -> In a l) -> P \/ Q -> In a (b :: l).
Proof. cbn. tauto. Qed.

(** Splits on an "if" in T, the innermost of them first. *)
Ltac splitIn T :=
  lazymatch T with context [@decide ?P ?d] =>
    tryif splitIn P then idtac else (destruct (decideCases P d); cbv beta iota in * )
  end.

(** Closes a goal of linear arithmetic, with remainders, "if", lists and turns. *)
Ltac byArithmetic :=
  repeat match goal with
  | H : Some _ = None |- _ => discriminate H
  | H : ?T |- _ => splitIn T
  | |- ?T => splitIn T
  end;
  repeat match goal with
  | H : context [In _ _] |- _ => revert H
  | H : context [@eq Player _ _] |- _ => revert H
  end;
  repeat match goal with
  | |- context [In _ (_ ++ _)] => rewrite in_app_iff
  | |- context [In _ (fromTo _ _)] => rewrite inFromTo
  | |- context [@eq Player _ _] => rewrite sameTurn
  end;
  cbn [In]; intros; Z.div_mod_to_equations; lia.

(** The equations that make two actions the same. *)
Ltac sameAction a b :=
  match constr:((a, b)) with
  | (?f ?x, ?g ?y) => let P := sameAction f g in constr:(P /\ x = y)
  | (?f, ?f) => constr:(True)
  | _ => constr:(False)
  end.
Ltac listActions :=
  lazymatch goal with
  | |- _ -> In ?a (?b :: _) =>
    let P := sameAction a b in
    eapply (inWhen a b _ P); [clear; intuition congruence | listActions]
  | |- _ => exact (fun H : False => H)
  end.

(** Takes an unfolded claim apart, down to arithmetic. *)
Ltac byParts :=
  cbv beta iota;
  lazymatch goal with
  | |- True => exact I
  | |- forall _ : Action, _ => let a := fresh in intros a; destruct a; byParts
  | |- _ -> _ => intro; byParts
  | |- _ /\ _ => split; byParts
  | |- @In Action _ _ => eapply (fun P (H : P -> _) => H); [listActions | byArithmetic]
  | |- match ?x with _ => _ end => splitIn x; byParts
  | |- match ?x with _ => _ end \/ _ => splitIn x; byParts
  | |- False \/ _ => right; byParts
  | |- _ \/ _ => solve [left; byArithmetic | apply orOtherwise; [findDecision | intro; byParts]]
  | |- _ => byArithmetic
  end.

Ltac unfoldTable :=
  unfoldRules;
  cbv beta iota delta [Row OnlyMoves Plays Leaves EndsWith StuckWith SomeOf SuitsNext SuitsPrevious
    Progress Below Anywhere aimOf rankOf Member noResult endsIn];
  unfoldRules.

Ltac byCases :=
  intros []; repeat match goal with x : Player |- _ => destruct x end; unfoldTable;
  intro; repeat match goal with H : _ /\ _ |- _ => destruct H end; try discriminate; subst; byParts.

Ltac amongClasses :=
  repeat (apply Forall_cons; [repeat solve [left; reflexivity] || right|]); apply Forall_nil.
Ltac byRow R := apply Forall_cons; [do 2 eexists; split; [exact R | amongClasses]|].
Ltac byOpening L :=
  let x := fresh in let H := fresh in
  intros x H; apply L; [amongClasses | revert H; unfoldTable; byParts].

(** From A: the opponent's move, the reply, and where it leads. *)
Lemma ClassA_row1 : Row ClassA (take 1) (Some (take 5)) [ClassD]. Proof. byCases. Qed.
Lemma ClassA_row2 : Row ClassA (take 2) (Some (take 4)) [ClassD]. Proof. byCases. Qed.
Lemma ClassA_row3 : Row ClassA (take 3) (Some (take 5)) [ClassC]. Proof. byCases. Qed.
Lemma ClassA_row4 : Row ClassA (take 4) (Some (take 2)) [ClassD]. Proof. byCases. Qed.
Lemma ClassA_row5 : Row ClassA (take 5) (Some (take 1)) [ClassD]. Proof. byCases. Qed.
Lemma ClassA_moves : OnlyMoves ClassA [take 1; take 2; take 3; take 4; take 5]. Proof. byCases. Qed.
Lemma ClassA_closed : Closed theClasses ClassA.
Proof.
  eexists. split; [exact ClassA_moves|].
  byRow ClassA_row1.
  byRow ClassA_row2.
  byRow ClassA_row3.
  byRow ClassA_row4.
  byRow ClassA_row5.
  apply Forall_nil.
Qed.

(** From B: the opponent's move, the reply, and where it leads. *)
Lemma ClassB_row1 : Row ClassB (take 1) (Some (take 2)) [ClassA]. Proof. byCases. Qed.
Lemma ClassB_row2 : Row ClassB (take 2) (Some (take 1)) [ClassA]. Proof. byCases. Qed.
Lemma ClassB_row3 : Row ClassB (take 4) (Some (take 5)) [ClassD]. Proof. byCases. Qed.
Lemma ClassB_row4 : Row ClassB (take 5) (Some (take 4)) [ClassD]. Proof. byCases. Qed.
Lemma ClassB_moves : OnlyMoves ClassB [take 1; take 2; take 4; take 5]. Proof. byCases. Qed.
Lemma ClassB_closed : Closed theClasses ClassB.
Proof.
  eexists. split; [exact ClassB_moves|].
  byRow ClassB_row1.
  byRow ClassB_row2.
  byRow ClassB_row3.
  byRow ClassB_row4.
  apply Forall_nil.
Qed.

(** From C: the opponent's move, the reply, and where it leads. *)
Lemma ClassC_row1 : Row ClassC (take 1) (Some (take 4)) [ClassA]. Proof. byCases. Qed.
Lemma ClassC_row2 : Row ClassC (take 2) (Some (take 3)) [ClassA]. Proof. byCases. Qed.
Lemma ClassC_row3 : Row ClassC (take 3) (Some (take 2)) [ClassA]. Proof. byCases. Qed.
Lemma ClassC_row4 : Row ClassC (take 4) (Some (take 1)) [ClassA]. Proof. byCases. Qed.
Lemma ClassC_moves : OnlyMoves ClassC [take 1; take 2; take 3; take 4]. Proof. byCases. Qed.
Lemma ClassC_closed : Closed theClasses ClassC.
Proof.
  eexists. split; [exact ClassC_moves|].
  byRow ClassC_row1.
  byRow ClassC_row2.
  byRow ClassC_row3.
  byRow ClassC_row4.
  apply Forall_nil.
Qed.

(** From D: the opponent's move, the reply, and where it leads. *)
Lemma ClassD_row1 : Row ClassD (take 1) (Some (take 3)) [ClassB]. Proof. byCases. Qed.
Lemma ClassD_row2 : Row ClassD (take 2) (Some (take 5)) [ClassA]. Proof. byCases. Qed.
Lemma ClassD_row3 : Row ClassD (take 3) (Some (take 4)) [ClassA]. Proof. byCases. Qed.
Lemma ClassD_row4 : Row ClassD (take 4) (Some (take 3)) [ClassA]. Proof. byCases. Qed.
Lemma ClassD_row5 : Row ClassD (take 5) (Some (take 2)) [ClassA]. Proof. byCases. Qed.
Lemma ClassD_moves : OnlyMoves ClassD [take 1; take 2; take 3; take 4; take 5]. Proof. byCases. Qed.
Lemma ClassD_closed : Closed theClasses ClassD.
Proof.
  eexists. split; [exact ClassD_moves|].
  byRow ClassD_row1.
  byRow ClassD_row2.
  byRow ClassD_row3.
  byRow ClassD_row4.
  byRow ClassD_row5.
  apply Forall_nil.
Qed.

Lemma tableIsClosed : Forall (Closed theClasses) theClasses.
Proof. apply (Forall_cons _ ClassA_closed). apply (Forall_cons _ ClassB_closed). apply (Forall_cons _ ClassC_closed). apply (Forall_cons _ ClassD_closed). apply Forall_nil. Qed.

(** A condition that repeats with the period p from the size s on holds if it holds below s + p. *)
Lemma everySize s p (P : Z -> Prop) (d : forall x, Decide (P x)) :
  (forall x, s <= x -> P x <-> P (x + p)) ->
  (0 <=? s) && (0 <? p) && forallb (fun x => decide (P x)) (fromTo 0 (s + p - 1)) = true ->
  forall x, 0 <= x -> P x.
Proof.
  intros R [[A % Z.leb_le B % Z.ltb_lt] % andb_prop H] % andb_prop.
  intros x. induction x as [x X] using (well_founded_ind (Z.lt_wf 0)). intros N.
  destruct (Z.lt_ge_cases x (s + p)).
  - apply (decideSpec (P x)), (proj1 (forallb_forall _ _) H), inFromTo. lia.
  - replace x with (x - p + p) by lia. apply -> R; [apply X|]; lia.
Qed.

Ltac sameTruth :=
  lazymatch goal with
  | |- ?P <-> ?P => reflexivity
  | |- _ /\ _ <-> _ => apply Morphisms_Prop.and_iff_morphism; sameTruth
  | |- _ \/ _ <-> _ => apply Morphisms_Prop.or_iff_morphism; sameTruth
  | |- ~ _ <-> _ => apply not_iff_compat; sameTruth
  | |- (_ -> _) <-> _ => apply Morphisms_Prop.iff_iff_iff_impl_morphism; sameTruth
  | |- _ => unfoldRules; byArithmetic
  end.
Ltac byPeriod s p :=
  unshelve refine (everySize s p _ _ _ _); [.. | vm_compute; reflexivity];
  let x := fresh in intros x ?; cbn [In];
  repeat match goal with |- context [(x + p) mod ?d] =>
    replace ((x + p) mod d) with (x mod d) by (clear; Z.div_mod_to_equations; lia)
  end; sameTruth.

Section Starts.
  (** The starts that are asked about, and those from which each player was shown to reach each aim. *)
  Variables (Asked FirstWins SecondWins FirstHolds SecondHolds : Z -> Prop).

  Definition Openings : Prop := forall x, Asked x ->
    (FirstWins x -> Win (start x)) /\ (SecondWins x -> Lose (start x)) /\
    (FirstHolds x -> ~ Lose (start x)) /\ (SecondHolds x -> ~ Win (start x)).
  Definition Shown r x : Prop :=
    match r with
    | nextWins => FirstWins x
    | previousWins => SecondWins x
    | noWinner => FirstHolds x /\ SecondHolds x
    end.
  Definition ShownOtherwise r x : Prop :=
    match r with
    | nextWins => Shown previousWins x \/ Shown noWinner x
    | previousWins => Shown nextWins x \/ Shown noWinner x
    | noWinner => Shown nextWins x \/ Shown previousWins x
    end.

  Hypothesis allOpenings : Openings.

  Lemma shownVerdict r x : Asked x /\ Shown r x -> Verdict r (start x).
  Proof. intros [H % allOpenings K]. destruct r; cbn [Shown Verdict] in *; tauto. Qed.

  Lemma resultWhenever r (C : Z -> Prop) :
    (forall x, 0 <= x -> Asked x -> C x -> Shown r x) ->
    forall x, 0 <= x -> Asked x -> C x -> Verdict r (start x).
  Proof. intros H x X A K. apply shownVerdict. auto. Qed.

  Lemma resultExactly r (C : Z -> Prop) :
    (forall x, 0 <= x -> Asked x -> (C x -> Shown r x) /\ (C x \/ ShownOtherwise r x)) ->
    forall x, 0 <= x -> Asked x -> Verdict r (start x) <-> C x.
  Proof.
    intros H x X A. destruct (H x X A) as [K L]. split; [|intros; apply shownVerdict; auto].
    intros V. destruct L as [L | L]; [exact L|].
    destruct r, L as [L | L]; discriminate (verdictUnique _ _ _ V (shownVerdict _ x (conj A L))).
  Qed.
End Starts.

Lemma eitherWay (P Q R : Prop) : (P -> R) -> (Q -> R) -> P \/ Q -> R.
Proof. tauto. Qed.
Ltac useOpening L :=
  let H := fresh in
  let K := (idtac; intros H; apply L; solve [exact H | split; [assumption | exact H]]) in
  lazymatch goal with |- _ \/ _ -> _ => apply eitherWay; [K|] | |- _ => K end.

Ltac byOpenings L s p :=
  let H := fresh in
  unshelve epose proof (L _) as H; [cbv beta iota delta [Shown ShownOtherwise]; byPeriod s p|];
  let x := fresh in let X := fresh in
  intros x X; solve [exact (H x X) | exact (H x X I)].

Ltac startByOpenings L r :=
  apply (shownVerdict _ _ _ _ _ L r); refine (proj1 (decideSpec _) _); vm_compute; reflexivity.

(** How play begins, from each kind of start. *)

Lemma Opening1 : forall n, n mod 13 = 1 /\ 1 <= n -> NextReaches toWin (start n).
Proof. byOpening (byPlaying _ tableIsClosed toWin (Some (take 1)) [ClassA]). Qed.

Lemma Opening2 : forall n, n mod 13 = 2 /\ 2 <= n -> NextReaches toWin (start n).
Proof. byOpening (byPlaying _ tableIsClosed toWin (Some (take 2)) [ClassA]). Qed.

Lemma Opening3 : forall n, n mod 13 = 3 /\ 3 <= n -> NextReaches toWin (start n).
Proof. byOpening (byPlaying _ tableIsClosed toWin (Some (take 3)) [ClassA]). Qed.

Lemma Opening4 : forall n, n mod 13 = 4 /\ 4 <= n -> NextReaches toWin (start n).
Proof. byOpening (byPlaying _ tableIsClosed toWin (Some (take 4)) [ClassA]). Qed.

Lemma Opening5 : forall n, n mod 13 = 5 /\ 5 <= n -> NextReaches toWin (start n).
Proof. byOpening (byPlaying _ tableIsClosed toWin (Some (take 5)) [ClassA]). Qed.

Lemma Opening6 : forall n, n mod 13 = 6 /\ 6 <= n -> NextReaches toWin (start n).
Proof. byOpening (byPlaying _ tableIsClosed toWin (Some (take 3)) [ClassB]). Qed.

Lemma Opening7 : forall n, n mod 13 = 8 /\ 8 <= n -> NextReaches toWin (start n).
Proof. byOpening (byPlaying _ tableIsClosed toWin (Some (take 1)) [ClassD]). Qed.

Lemma Opening8 : forall n, n mod 13 = 9 /\ 9 <= n -> NextReaches toWin (start n).
Proof. byOpening (byPlaying _ tableIsClosed toWin (Some (take 2)) [ClassD]). Qed.

Lemma Opening9 : forall n, n mod 13 = 10 /\ 10 <= n -> NextReaches toWin (start n).
Proof. byOpening (byPlaying _ tableIsClosed toWin (Some (take 3)) [ClassD]). Qed.

Lemma Opening10 : forall n, n mod 13 = 11 /\ 11 <= n -> NextReaches toWin (start n).
Proof. byOpening (byPlaying _ tableIsClosed toWin (Some (take 4)) [ClassD]). Qed.

Lemma Opening11 : forall n, n mod 13 = 12 /\ 12 <= n -> NextReaches toWin (start n).
Proof. byOpening (byPlaying _ tableIsClosed toWin (Some (take 5)) [ClassD]). Qed.

Lemma Opening12 : forall n, n mod 13 = 0 /\ 0 <= n -> PreviousReaches toWin (start n).
Proof. byOpening (byLeaving _ tableIsClosed toWin [ClassA]). Qed.

Lemma Opening13 : forall n, n mod 13 = 7 /\ 7 <= n -> PreviousReaches toWin (start n).
Proof. byOpening (byLeaving _ tableIsClosed toWin [ClassD]). Qed.

Lemma theOpenings : Openings
  (fun n : Z => True)
  (fun n : Z => (n mod 13 = 1 /\ 1 <= n) \/ (n mod 13 = 2 /\ 2 <= n) \/ (n mod 13 = 3 /\ 3 <= n) \/ (n mod 13 = 4 /\ 4 <= n) \/ (n mod 13 = 5 /\ 5 <= n) \/ (n mod 13 = 6 /\ 6 <= n) \/ (n mod 13 = 8 /\ 8 <= n) \/ (n mod 13 = 9 /\ 9 <= n) \/ (n mod 13 = 10 /\ 10 <= n) \/ (n mod 13 = 11 /\ 11 <= n) \/ (n mod 13 = 12 /\ 12 <= n))
  (fun n : Z => (n mod 13 = 0 /\ 0 <= n) \/ (n mod 13 = 7 /\ 7 <= n))
  (fun n : Z => False)
  (fun n : Z => False).
Proof.
  intros x Asked. split; [|split; [|split]].
  - useOpening Opening1. useOpening Opening2. useOpening Opening3. useOpening Opening4. useOpening Opening5. useOpening Opening6. useOpening Opening7. useOpening Opening8. useOpening Opening9. useOpening Opening10. useOpening Opening11.
  - useOpening Opening12. useOpening Opening13.
  - intros [].
  - intros [].
Qed.

(** ========== 4. THE THEOREMS ========== *)

Theorem win_lose_exclusive : forall p, ~ (Win p /\ Lose p).
Proof. intros p [W L]. exact (proj1 neverBoth p W L). Qed.

Theorem given_start : Win (start 2000).
Proof. startByOpenings theOpenings nextWins. Qed.

Theorem second_player_wins : forall n, 0 <= n -> (Lose (start n) <-> n mod 13 = 0 \/ n mod 13 = 7).
Proof. byOpenings (resultExactly _ _ _ _ _ theOpenings previousWins (fun n : Z => n mod 13 = 0 \/ n mod 13 = 7)) 15 13. Qed.

Theorem first_player_wins : forall n, 0 <= n -> (Win (start n) <-> ~ (n mod 13 = 0 \/ n mod 13 = 7)).
Proof. byOpenings (resultExactly _ _ _ _ _ theOpenings nextWins (fun n : Z => ~ (n mod 13 = 0 \/ n mod 13 = 7))) 15 13. Qed.

Theorem claims_hold : Claims.
Proof. exact (conj given_start (conj second_player_wins first_player_wins)). Qed.

(** The last theorem rests on all the others about this game, so it answers for them. *)
Print Assumptions win_lose_exclusive.
Print Assumptions claims_hold.
