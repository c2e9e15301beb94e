(* Why a plan that works is a proof. The script defines the plan and shows that it works. *)

(*@ theorem *)
(** A way to win: leave a safe position, and answer each move from it with a reply. *)
Record Plan := {
  InPlay : Position -> Prop;
  safeClasses : Position -> list Prop;
  Answered : Position -> Prop;
  Stuck : Position -> Prop;
  theReplies : Position -> list (Prop * Action);
  theExits : Position -> list Action;
  theSize : Position -> Z;
  byRounds : bool }.

Definition Safe s p := AnyOf (fun c : Prop => c) (safeClasses s p).
Definition Falls s p q := 0 <= theSize s p /\ theSize s q < theSize s p.
Definition Progress s p q :=
  if byRounds s
  then Safe s p -> ending q = noResult ->
    AllOf (fun r : Prop * Action => fst r -> Falls s p (after q (snd r))) (theReplies s q)
  else Falls s p q.

Definition MoveWorks s p a := InPlay s p -> ending p = noResult -> Legal p a ->
  InPlay s (after p a) /\ AllOf (fun c : Prop => c -> Answered s (after p a)) (safeClasses s p) /\
  (Stuck s p -> ~ Answered s p) /\ Progress s p (after p a).
Definition RepliesWork s p := InPlay s p -> ending p = noResult -> Answered s p ->
  AllOf (fun r : Prop * Action => fst r -> Legal p (snd r) /\ Safe s (after p (snd r))) (theReplies s p) /\
  (AnyOf (fun r : Prop * Action => fst r) (theReplies s p) \/ Stuck s p /\ stuck p = nextWins).
Definition EndsWell s p := InPlay s p ->
  (ending p <> noResult ->
    (Safe s p -> ending p = endsIn previousWins) /\ (Answered s p -> ending p = endsIn nextWins)) /\
  (ending p = noResult -> stuck p <> previousWins -> Safe s p -> AnyOf (Legal p) (theExits s p)).
Definition Works s p := RepliesWork s p /\ EndsWell s p /\ forall a, MoveWorks s p a.

Lemma overOrNot p : ending p = noResult \/ ending p <> noResult.
Proof. destruct (ending p); [right; discriminate | left; reflexivity]. Qed.

Lemma planAnswers s p : Works s p -> InPlay s p -> Answered s p ->
  (forall r, ending p = noResult -> In r (theReplies s p) -> fst r -> Legal p (snd r) ->
    Safe s (after p (snd r)) -> Lose (after p (snd r))) -> Win p.
Proof.
  intros (R & D & M) H A X. destruct (overOrNot p) as [E | E]; [|apply WinNow; left; apply D; trivial].
  destruct (R H E A) as [W [C | [T V]]].
  - apply anyOfSpec in C as (r & J & C). destruct (proj1 allOfSpec W r J C) as [L F].
    apply (WinByMove p (after p (snd r))); [split|]; eauto.
  - apply WinNow. right. split; [exact E | split; [|auto]]. intros a L. exact (proj1 (proj2 (proj2 (M a H E L))) T A).
Qed.

Lemma planLoses s : (forall p, InPlay s p -> Works s p) -> forall p, InPlay s p -> Safe s p -> Lose p.
Proof.
  intros W p.
  induction p as [p X] using (well_founded_ind (well_founded_ltof _ (fun p => Z.to_nat (theSize s p + 1)))).
  intros H F. destruct (W p H) as (_ & D & M).
  destruct (overOrNot p) as [E | E]; [|apply LoseNow; left; apply D; trivial].
  destruct (overOrMove p) as [[_ [V | (_ & V & _)]] | V].
  - rewrite E in V. discriminate V.
  - apply LoseNow. right. split; [exact E | split; [exact V|]]. pose proof (proj2 (D H) E) as C.
    destruct (stuck p); trivial; destruct (anyOfSpec (C ltac:(discriminate) F)) as (a & _ & L); destruct (V a L).
  - apply (LoseByEveryMove p V). intros q (_ & a & L & ->).
    destruct (M a H E L) as (J & A & _ & P), (anyOfSpec F) as (c & C & T).
    apply (planAnswers s _ (W _ J) J (proj1 allOfSpec A c C T)). intros r G R U B Y.
    destruct (proj2 (proj2 (W _ J)) _ J G B) as (K & _ & _ & Q). apply X; trivial.
    unfold ltof, Progress in *. destruct (byRounds s).
    + destruct (proj1 allOfSpec (P F G) r R U). lia.
    + destruct P, Q. lia.
Qed.

Lemma planDecides s : (forall p, InPlay s p -> Works s p) -> forall p (C : Prop),
  InPlay s p /\ (C -> Safe s p) /\ (~ C -> Answered s p) -> Decide C -> (Lose p <-> C) /\ (Win p <-> ~ C).
Proof.
  intros W p C (H & F & A) [b B]. pose proof (planLoses s W) as X. pose proof (proj1 neverBoth p).
  assert (~ C -> Win p).
  { intros T. apply (planAnswers s p (W p H) H (A T)). intros r E _ _ L. apply X, (W p H); trivial. }
  assert (C \/ ~ C) by (destruct b; intuition congruence). specialize (X p H). tauto.
Qed.
