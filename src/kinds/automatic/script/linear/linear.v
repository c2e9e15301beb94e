(* A direct proof by induction, where the rules and the safe positions are linear.
   The definitions of one game go between the parts. *)

(*@ order *)
Transparent Legal after ending stuck start.

(** f is lower at q than at p, where it is not negative; or it is the same, and Tie holds. *)
Definition Lower (f : Position -> Z) (Tie : Position -> Position -> Prop) q p : Prop :=
  0 <= f p /\ f q < f p \/ f q = f p /\ Tie q p.
Definition Never (q p : Position) : Prop := False.

Lemma neverEnds : well_founded Never.
Proof. intros p. constructor. intros q []. Qed.

Lemma lowerEnds f Tie : well_founded Tie -> well_founded (Lower f Tie).
Proof.
  intros W p. remember (Z.max 0 (f p + 1)) as x eqn:E. revert p E.
  induction x as [x X] using (well_founded_ind (Z.lt_wf 0)).
  intros p. induction p as [p P] using (well_founded_ind W). intros E.
  constructor. intros q [L | [L T]]; [apply (X (Z.max 0 (f q + 1))) | apply (P q T)]; lia.
Qed.

(** One of these actions has the property P. *)
Fixpoint AnyOf (P : Action -> Prop) (l : list Action) : Prop :=
  match l with [] => False | a :: m => P a \/ AnyOf P m end.

Lemma anyOfSome P l : AnyOf P l -> exists a, P a.
Proof. induction l as [|a l H]; intros []; eauto. Qed.

(*@ terms *)
(** The result r is what Safe foretells. *)
Definition Foretold p r : Prop := (Safe p -> r = previousWins) /\ (~ Safe p -> r = nextWins).

(** The action keeps to the positions in play, and brings the end closer. *)
Definition Advances p a : Prop := InPlay (after p a) /\ Closer (after p a) p.

(*@ tactic *)
(* [lia] multiplies out all alternatives before it starts. So they are put aside as [Pending], and
   split one at a time, until what is known is contradictory. The goal is always [False]. *)
Inductive Pending (P : Prop) : Prop := putAside : P -> Pending P.

Lemma byCases (P : Prop) : ~ P -> ~ ~ P -> False. Proof. tauto. Qed.
Lemma notEither (P Q : Prop) : ~ (P \/ Q) -> ~ P /\ ~ Q. Proof. tauto. Qed.
Lemma notBoth (P Q : Prop) : ~ (P /\ Q) -> P -> ~ Q. Proof. tauto. Qed.
Lemma notImplies (P Q : Prop) : ~ (P -> Q) -> ~ ~ (P /\ ~ Q). Proof. tauto. Qed.
Lemma proveBoth (H P Q : Prop) : (H -> P) -> (H -> Q) -> H -> P /\ Q. Proof. tauto. Qed.
Lemma gatherUp (H P Q : Prop) : (H /\ P -> Q) -> H -> P -> Q. Proof. tauto. Qed.
Lemma byContradiction (H P : Prop) : Decidable.decidable P -> ~ (H /\ ~ P) -> H -> P.
Proof. unfold Decidable.decidable. tauto. Qed.
Lemma decided P (d : Decide P) : if @decide P d then P else ~ P.
Proof. destruct d as [[] H]; cbn; intuition congruence. Qed.
Lemma division x m : 0 < m -> x = m * (x / m) + x mod m /\ 0 <= x mod m < m.
Proof. intros H. split; [apply Z.div_mod | apply Z.mod_pos_bound]; lia. Qed.

Ltac isClosed t :=
  lazymatch t with ?f ?x => isClosed f; isClosed x | _ => assert_fails (is_var t) end.
Ltac decideGoal :=
  lazymatch goal with
  | |- _ (_ /\ _) => apply Decidable.dec_and; decideGoal
  | |- _ (_ \/ _) => apply Decidable.dec_or; decideGoal
  | |- _ (~ _) => apply Decidable.dec_not; decideGoal
  | |- _ (_ -> _) => apply Decidable.dec_imp; decideGoal
  | |- _ => unfold Decidable.decidable; first [lia | now left | now right]
  end.
Ltac replaceBy H K := generalize K; clear H; intros H.
Ltac takeIn H :=
  lazymatch type of H with
  | False => destruct H
  | ~ True => destruct (H I)
  | ?x <> ?x => destruct (H eq_refl)
  | _ /\ _ => let K := fresh in destruct H as [H K]; takeIn K; takeIn H
  | ~ ~ _ => apply H; clear H; intros H; takeIn H
  | ~ (_ \/ _) => replaceBy H (notEither _ _ H); takeIn H
  | ~ (_ -> _) => replaceBy H (notImplies _ _ H); takeIn H
  | ~ (?P /\ ?Q) =>
    lazymatch P with
    | ?x = ?x => replaceBy H (notBoth P Q H eq_refl); takeIn H
    | _ => tryif (isClosed P; assert_succeeds (assert (~ P) by discriminate)) then clear H
           else replaceBy H (putAside _ (notBoth P Q H))
    end
  | _ \/ _ => replaceBy H (putAside _ H)
  | _ -> _ => replaceBy H (putAside _ H)
  | ~ @eq Z ?x ?y => tryif isClosed (x, y) then idtac else replaceBy H (putAside _ (not_Zeq x y H))
  | @eq Z ?x ?y => try (isClosed (x, y); discriminate H)
  | _ = _ => try discriminate H
  | _ => idtac
  end.
Ltac searchCases :=
  first [lia | once (match goal with H : Pending _ |- _ =>
    destruct H as [H];
    lazymatch type of H with
    | _ \/ _ => destruct H as [H | H]; takeIn H
    | ?P -> _ =>
      let K := fresh in
      apply (byCases P); intros K; [specialize (H K); takeIn H; takeIn K | clear H; takeIn K]
    end end); searchCases].

Ltac workOut t := isClosed t; let v := eval cbv in t in change t with v.
(* Looks up the items of arrays, and takes each "if" both ways. *)
Ltac evaluateOnce :=
  match goal with
  | |- context [itemAt (?x :: ?l) ?i] =>
    isClosed i; let n := eval cbv in (Z.to_nat i) in
    let v := eval cbv [nth] in (nth n (x :: l) 0) in change (itemAt (x :: l) i) with v
  | |- context [withItem (?x :: ?l) ?i ?v] =>
    isClosed i; let n := eval cbv in (Z.to_nat i) in
    let m := eval cbv [firstn skipn app] in (firstn n (x :: l) ++ v :: skipn (S n) (x :: l)) in
    change (withItem (x :: l) i v) with m
  | |- context [copiesOf ?v ?c] =>
    let n := eval cbv in (Z.to_nat c) in
    let l := eval cbv [List.repeat] in (List.repeat v n) in change (copiesOf v c) with l
  | |- context [@decide ?P ?d] =>
    isClosed P; let b := eval cbv in (@decide P d) in change (@decide P d) with b
  | |- context [@decide ?P ?d] => generalize (decided P d); destruct (@decide P d)
  end.
(* Gives names to quotients, remainders, minima and maxima, and says what is known of them. *)
Ltac nameOnce :=
  match goal with
  | |- context [In _ (_ ++ _)] => rewrite in_app_iff
  | |- context [In _ (fromTo _ _)] => rewrite inFromTo
  | |- context [In _ _] => progress cbn [In]
  | |- context [?x mod ?m] => workOut (x mod m)
  | |- context [?x / ?m] => workOut (x / m)
  | |- context [?x ^ ?m] => workOut (x ^ m)
  | |- context [?x mod ?m] =>
    generalize (division x m eq_refl); generalize (x / m), (x mod m); intros ? ?
  | |- context [?x / ?m] => generalize (division x m eq_refl); generalize (x / m); intros ?
  | |- context [Z.min ?x ?y] => generalize (Z.min_spec x y); generalize (Z.min x y); intros ?
  | |- context [Z.max ?x ?y] => generalize (Z.max_spec x y); generalize (Z.max x y); intros ?
  end.
Ltac openDefinitions := cbv beta iota delta
  [GAME
   Legal after ending stuck start otherPlayer noResult endsIn InPlay Safe Closer Lower Never
   Foretold Advances Good CanMove AnyOf absOf leastOf greatestOf sumOf sizeOfList
   fold_left hd Zlength Zlength_aux].

(* Gathers the hypotheses as one, and refutes it together with the opposite of each conclusion. *)
Ltac proveGoal :=
  lazymatch goal with
  | |- _ -> _ /\ _ => refine (proveBoth _ _ _ _ _); proveGoal
  | |- _ -> _ -> _ => refine (gatherUp _ _ _ _); proveGoal
  | |- _ -> _ =>
    refine (byContradiction _ _ _ _);
      [decideGoal | let H := fresh in intros H; takeIn H; searchCases]
  end.

(** Opens the definitions, which leaves linear arithmetic, and decides each case. *)
Ltac arithmetic :=
  cbv beta delta [EachPosition EachAction];
  repeat lazymatch goal with |- _ /\ _ => split | |- forall _ : Z, _ => intros ? end;
  openDefinitions; repeat (evaluateOnce; openDefinitions); repeat nameOnce;
  generalize I; proveGoal.

(*@ positions *)
Ltac pickCase :=
  repeat match goal with H : _ /\ _ |- _ => destruct H | H : _ \/ _ |- _ => destruct H end;
  subst; auto.

Lemma allPositions C : EachPosition C -> forall p, InPlay p -> C p.
Proof.
  unfold EachPosition, InPlay. intros H [] K.
  repeat match type of K with context [match ?l with [] => _ | _ => _ end] =>
    destruct l; try contradiction end.
  first [apply proj1 in K | clear K]. pickCase.
Qed.

(*@ argument *)
(** Where a rule ends the game, the result is as foretold. *)
Lemma endsAsForetold r : EachPosition (fun p => InPlay p -> ending p = endsIn r -> Foretold p r).
Proof. destruct r; arithmetic. Qed.

(** No move leads from a safe position to a safe one. *)
Lemma safeToUnsafe : EachPosition (fun p => EachAction (fun a =>
  InPlay p -> ending p = noResult -> Legal p a -> Safe p -> ~ Safe (after p a))).
Proof. arithmetic. Qed.

(** From any other position, the stated reply leaves a safe one. *)
Lemma replyIsGood : EachPosition (fun p =>
  InPlay p -> ending p = noResult -> CanMove p -> ~ Safe p -> AnyOf (Good p) (theReplies p)).
Proof. arithmetic. Qed.

Lemma safeOrNot : EachPosition (fun p => Safe p \/ ~ Safe p).
Proof. arithmetic. Qed.

(*@ every move advances *)
(** Play cannot go on for ever. *)
Lemma movesAdvance : EachPosition (fun p => EachAction (fun a =>
  InPlay p -> ending p = noResult -> Legal p a -> Advances p a)).
Proof. arithmetic. Qed.

Lemma itAdvances p a :
  InPlay p -> ending p = noResult -> Legal p a -> Safe p \/ Good p a -> Advances p a.
Proof. intros H E L _. exact (allActions _ (allPositions _ movesAdvance p H) p a L H E L). Qed.

(*@ some moves advance *)
(** Play cannot go on for ever, if one player keeps to the good moves. *)
Lemma movesAdvance : EachPosition (fun p => EachAction (fun a =>
  InPlay p -> ending p = noResult -> Legal p a -> Safe p -> Advances p a)).
Proof. arithmetic. Qed.

Lemma itAdvances p a :
  InPlay p -> ending p = noResult -> Legal p a -> Safe p \/ Good p a -> Advances p a.
Proof.
  intros H E L [K | (_ & _ & K)]; [|exact K].
  exact (allActions _ (allPositions _ movesAdvance p H) p a L H E L K).
Qed.

(*@ stuck loses *)
Lemma whenStuck p : InPlay p -> ending p = noResult ->
  CanMove p /\ ((forall a, ~ Legal p a) -> stuck p = previousWins) \/
  (forall a, ~ Legal p a) /\ Foretold p (stuck p).
Proof. left. repeat split. Qed.

(*@ stuck may not lose *)
(** If any action is legal, one of the simplest is. *)
Lemma canMove : EachPosition (fun p => EachAction (fun a =>
  InPlay p -> ending p = noResult -> Legal p a -> CanMove p)).
Proof. arithmetic. Qed.

(** Where none is, the result is as foretold. *)
Lemma stuckAsForetold : EachPosition (fun p =>
  InPlay p -> ending p = noResult -> CanMove p \/ ~ CanMove p /\ Foretold p (stuck p)).
Proof. arithmetic. Qed.

Lemma whenStuck p : InPlay p -> ending p = noResult ->
  CanMove p /\ ((forall a, ~ Legal p a) -> stuck p = previousWins) \/
  (forall a, ~ Legal p a) /\ Foretold p (stuck p).
Proof.
  intros H E. destruct (allPositions _ stuckAsForetold p H H E) as [C | [C F]].
  - left. split; [exact C|]. intros K. destruct (anyOfSome _ _ C) as [a L]. destruct (K a L).
  - right. split; [|exact F]. intros a L.
    exact (C (allActions _ (allPositions _ canMove p H) p a L H E L)).
Qed.

(*@ induction *)
(** The player to move loses at the safe positions, and wins at the others. *)
Theorem gameSolved p : InPlay p -> (Safe p -> Lose p) /\ (~ Safe p -> Win p).
Proof.
  induction p as [p Later] using (well_founded_ind closerEnds). intros H.
  assert (Ends : forall r, Over p r -> Foretold p r -> (Safe p -> Lose p) /\ (~ Safe p -> Win p)).
  { intros r V [A B]. split; intros K; [rewrite (A K) in V | rewrite (B K) in V]; now constructor. }
  destruct (ending p) as [r|] eqn:E.
  { apply (Ends r); [left; exact E | exact (allPositions _ (endsAsForetold r) p H H E)]. }
  destruct (whenStuck p H E) as [[C Loses] | [K F]]; [|apply (Ends (stuck p)); [right|]; auto].
  split; intros K.
  - destruct (overOrMove p) as [[_ [V | (_ & V & _)]] | M].
    + rewrite E in V. discriminate V.
    + apply LoseNow. right. rewrite (Loses V). auto.
    + apply (LoseByEveryMove p M). intros q (_ & a & L & ->).
      destruct (itAdvances p a H E L (or_introl K)) as [A B]. apply (Later _ B A).
      exact (allActions _ (allPositions _ safeToUnsafe p H) p a L H E L K).
  - destruct (anyOfSome _ _ (allPositions _ replyIsGood p H H E C K)) as [a G].
    destruct (itAdvances p a H E (proj1 G) (or_intror G)) as [A B]. pose proof (proj1 G) as L.
    apply (WinByMove p (after p a)); [split; eauto | apply (proj1 (Later _ B A)), G].
Qed.

(*@ exactly *)
Lemma loseExactly p (C : Prop) : InPlay p /\ (Safe p -> C) /\ (C -> Safe p) -> Lose p <-> C.
Proof.
  intros [H K]. generalize (gameSolved p H) (allPositions _ safeOrNot p H) (proj1 neverBoth p). tauto.
Qed.

Lemma winExactly p (C : Prop) : InPlay p /\ (~ Safe p -> C) /\ (C -> ~ Safe p) -> Win p <-> C.
Proof. intros [H K]. generalize (gameSolved p H) (proj1 neverBoth p). tauto. Qed.

(*@ whenever *)
Lemma loseAt p : InPlay p /\ Safe p -> Lose p.
Proof. intros [H K]. apply (gameSolved p H), K. Qed.

Lemma winAt p : InPlay p /\ ~ Safe p -> Win p.
Proof. intros [H K]. apply (gameSolved p H), K. Qed.

Ltac oneStart r := lazymatch r with nextWins => apply winAt | _ => apply loseAt end; arithmetic.
Ltac allStarts L :=
  intros; apply L;
  repeat match goal with H : ?P |- _ => lazymatch type of P with Prop => revert H end end;
  arithmetic.
