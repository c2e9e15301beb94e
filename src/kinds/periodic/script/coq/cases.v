(* The argument by safe classes, and the tactics that close its rows. *)

(*@ classes *)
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

(*@ tactics *)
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

(*@ sizes *)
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
