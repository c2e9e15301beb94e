(* What holds of every game, whatever the evidence. *)

(*@ lists *)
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

(*@ legal *)
Lemma legalIsCandidate p a : Legal p a -> In a (candidates p).
Proof.
  destruct a; cbv beta iota delta [Legal candidates]; intros H;
    repeat match goal with H : _ /\ _ |- _ => destruct H end; findCandidate.
Qed.

Definition decideLegal p a : Decide (Legal p a).
  destruct a; findDecision.
Defined.
#[local] Existing Instance decideLegal.

(*@ games *)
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
