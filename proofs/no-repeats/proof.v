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
  (forall n, 0 <= n -> (Lose (start n) <-> n mod 13 = 0 \/ n mod 13 = 7)) /\
  (forall n, 0 <= n -> (Win (start n) <-> ~ (n mod 13 = 0 \/ n mod 13 = 7))) /\
  (Win (start 2000)).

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

(** Items are counted from 0. *)
Definition itemAt (l : list Z) (i : Z) : Z := nth (Z.to_nat i) l 0.

(** The list l, with v in place of item i. *)
Definition withItem (l : list Z) (i v : Z) : list Z :=
  firstn (Z.to_nat i) l ++ v :: skipn (S (Z.to_nat i)) l.

Definition copiesOf (v c : Z) : list Z := List.repeat v (Z.to_nat c).

Definition absOf (x : Z) : Z := Z.max x (- x).

Definition leastOf (l : list Z) : Z := fold_left Z.min l (hd 0 l).

Definition greatestOf (l : list Z) : Z := fold_left Z.max l (hd 0 l).

Definition sumOf (l : list Z) : Z := fold_left Z.add l 0.

Definition sizeOfList (l : list Z) : Z := Zlength l.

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

Fixpoint AllOf {A} (C : A -> Prop) (l : list A) : Prop :=
  match l with [] => True | x :: m => C x /\ AllOf C m end.
Fixpoint AnyOf {A} (C : A -> Prop) (l : list A) : Prop :=
  match l with [] => False | x :: m => C x \/ AnyOf C m end.

Lemma allOfSpec {A C} {l : list A} : AllOf C l <-> forall x, In x l -> C x.
Proof. induction l as [|y l H]; cbn; [|rewrite H]; intuition (subst; auto). Qed.

Lemma anyOfSpec {A C} {l : list A} : AnyOf C l -> exists x, In x l /\ C x.
Proof. induction l as [|y l H]; cbn; firstorder. Qed.

Ltac byDivisors := fail.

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

Definition thePlan : Plan := {|
  InPlay p := 0 <= n p /\ (0 <= last p /\ last p <= 5);
  safeClasses p := [
    n p mod 13 = 0;
    n p mod 13 = 3 /\ last p = 3;
    n p mod 13 = 5 /\ last p = 5;
    n p mod 13 = 7];
  Answered p := (last p <> 1 /\ (n p mod 13 = 1 \/ n p mod 13 = 8)) \/ (last p <> 2 /\ (n p mod 13 = 2 \/ n p mod 13 = 9)) \/ (last p <> 3 /\ (n p mod 13 = 3 \/ n p mod 13 = 6 \/ n p mod 13 = 10)) \/ (last p <> 4 /\ (n p mod 13 = 4 \/ n p mod 13 = 11)) \/ (last p <> 5 /\ (n p mod 13 = 5 \/ n p mod 13 = 10 \/ n p mod 13 = 12));
  Stuck p := False;
  theReplies p := [
    (last p <> 1 /\ (n p mod 13 = 1 \/ n p mod 13 = 8), take 1);
    (last p <> 2 /\ (n p mod 13 = 2 \/ n p mod 13 = 9), take 2);
    (last p <> 3 /\ (n p mod 13 = 3 \/ n p mod 13 = 6 \/ n p mod 13 = 10), take 3);
    (last p <> 4 /\ (n p mod 13 = 4 \/ n p mod 13 = 11), take 4);
    (last p <> 5 /\ (n p mod 13 = 5 \/ n p mod 13 = 10 \/ n p mod 13 = 12), take 5)];
  theExits p := [];
  theSize p := n p;
  byRounds := false |}.

Transparent Legal after ending stuck start.

Lemma byCases (P : Prop) d (C : bool -> Prop) : (P -> C true) -> (~ P -> C false) -> C (@decide P d).
Proof. destruct d as [[] D]; cbn; intuition congruence. Qed.

Lemma asNumber (P : Prop) (d : Decide P) : exists t, P <-> 0 < t.
Proof. exists (if decide P then 1 else 0). pattern (decide P). apply byCases; intuition lia. Qed.

Lemma divisionBy x c : (0 <? c) = true -> x = c * (x / c) + x mod c /\ 0 <= x mod c < c.
Proof. pose proof (Z.div_mod x c). pose proof (Z.mod_pos_bound x c). lia. Qed.

Lemma inCons (x y : Z) l : In x (y :: l) <-> x = y \/ In x l.
Proof. cbn. intuition. Qed.

Lemma inKept (x : Z) l f : (forall v, f v = [v] \/ f v = []) -> In x (forEach l f) <-> In x l /\ In x (f x).
Proof.
  intros F. unfold forEach. rewrite in_flat_map. split; [intros (v & L & M) | eauto].
  destruct (F v) as [E | E]; pose proof M as H; rewrite E in H; [destruct H as [<- | []]; auto | destruct H].
Qed.

Lemma inTried (x : Z) l f :
  In x (forEach l f) <-> AnyOf (fun v => In v l /\ In x (f v)) [0; 1; 2; 3] \/ In x (flat_map f l).
Proof. unfold forEach. split; [auto|]. cbn. rewrite in_flat_map. intuition eauto. Qed.

Ltac isNumeral i := assert_succeeds (assert ((i =? i) = true) by (vm_compute; reflexivity)).
Tactic Notation "equivalent" constr(P) constr(Q) "by" tactic3(t) :=
  let E := fresh in assert (E : P <-> Q) by t; rewrite E; clear E.
Ltac computed t := let v := eval vm_compute in t in change t with v.
Ltac unfolded t := let v := eval cbv [leastOf greatestOf sumOf fold_left hd] in t in change t with v.

(** Works out one thing that is said of a list, or takes the two cases of one "if". *)
Ltac simplification :=
  match goal with
  | |- context [Z.to_nat ?i] => isNumeral i; computed (Z.to_nat i); cbn [nth firstn skipn app repeat]
  | |- context [leastOf (?x :: ?l)] => unfolded (leastOf (x :: l))
  | |- context [greatestOf (?x :: ?l)] => unfolded (greatestOf (x :: l))
  | |- context [sumOf (?x :: ?l)] => unfolded (sumOf (x :: l))
  | |- context [sizeOfList (?x :: ?l)] => computed (sizeOfList (x :: l))
  | |- context [forEach (fromTo ?a ?b) _] =>
    isNumeral (b - a); assert_succeeds (assert (b < a + 64) by lia); computed (fromTo a b)
  | |- context [forEach (?x :: ?l) ?f] => change (forEach (x :: l) f) with (f x ++ forEach l f); cbv beta
  | |- context [forEach [] ?f] => change (forEach [] f) with (@nil Z)
  | |- context [@decide ?P ?d] =>
    assert_fails (match P with context [?x] => is_var x end); computed (@decide P d); cbv beta iota
  | |- context [(_ :: _) ++ _] => progress cbn [app]
  | |- context [[] ++ _] => progress cbn [app]
  | |- context [In ?x (forEach ?l ?f)] =>
    first [rewrite (inKept x l f) by (intro; try destruct (decide _); auto) | rewrite (inTried x l f)]; cbv beta iota delta [AnyOf]
  | |- context [In ?x (?y :: ?l)] => rewrite (inCons x y l)
  | |- context [In ?x []] => change (In x []) with False
  | |- context [In ?x (?l ++ ?m)] => rewrite (in_app_iff l m x)
  | |- context [In ?x (fromTo ?a ?b)] => rewrite (inFromTo x a b)
  | |- _ => byDivisors
  | |- context [In ?x (if @decide ?P ?d then ?l else ?m)] =>
    equivalent (In x (if @decide P d then l else m)) (P /\ In x l \/ ~ P /\ In x m)
      by (pattern (@decide P d); apply byCases; tauto)
  | |- context [@decide ?P ?d] => pattern (@decide P d); apply byCases; cbv beta iota
  end.

(** Passes to [go] a term or statement that is not linear arithmetic, and has none inside it. *)
Ltac innermost t go :=
  match t with
  | Zpos _ => fail 1
  | Zneg _ => fail 1
  | flat_map _ _ => fail 1
  | ?A -> ?B => first [innermost A go | innermost B go | fail 2]
  | ?f ?x => first [innermost f go | innermost x go]
  | _ + _ => fail 1 | _ - _ => fail 1 | _ * _ => fail 1 | - _ => fail 1 | _ ^ _ => fail 1
  | Z.min _ _ => fail 1 | Z.max _ _ => fail 1
  | _ /\ _ => fail 1 | _ \/ _ => fail 1 | _ <-> _ => fail 1 | ~ _ => fail 1
  | _ <= _ => fail 1 | _ < _ => fail 1 | _ >= _ => fail 1 | _ > _ => fail 1
  | @eq Z _ _ => fail 1
  | _ _ => go t
  end.

Ltac sameArguments := first [reflexivity | ring | clear; lia | progress f_equal; sameArguments].
Ltac sameHead s t := lazymatch s with ?f _ => lazymatch t with ?g _ => sameHead f g end | _ => constr_eq s t end.
Definition Named (x v : Z) : Prop := x = v.
Ltac remembered t := let v := fresh in let E := fresh in remember t as v eqn:E in |- *; symmetry in E; change (Named t v) in E.

(** Gives it a name, which is that of an earlier one if their arguments are equal polynomials. *)
Ltac naming t :=
  lazymatch type of t with
  | Z =>
    match goal with
    | E : Named ?s ?v |- _ =>
      sameHead s t; replace t with v by (unfold Named in E; rewrite <- E; f_equal; sameArguments)
    | _ =>
      try lazymatch t with
      | ?x / ?c => generalize (divisionBy x c eq_refl)
      | ?x mod ?c => generalize (divisionBy x c eq_refl)
      end;
      lazymatch t with ?x / ?c => try remembered (x mod c) | ?x mod ?c => try remembered (x / c) | _ => idtac end;
      remembered t
    end
  | Prop =>
    match goal with
    | _ => lazymatch t with _ = _ => idtac end;
      first [equivalent t True by (split; trivial; fail) | equivalent t False by (split; [discriminate | tauto])]
    | E : ?s <-> 0 < ?v |- _ =>
      sameHead s t; equivalent t (0 < v) by (rewrite <- E; replace t with s by (f_equal; sameArguments); reflexivity)
    | _ => let E := fresh in destruct (asNumber t ltac:(findDecision)) as [? E]; rewrite E
    end
  end.

(* [lia] multiplies out all alternatives. These tactics take them one at a time, and it sees none. *)
Definition Either (P Q : Prop) : Prop := P \/ Q.
Definition Unsettled (P Q : Prop) : Prop := P \/ Q.

Lemma byCase (P : Prop) (d : Decide P) (Q : Prop) : (P -> Q) -> (~ P -> Q) -> Q.
Proof. destruct d as [[] D]; intuition congruence. Qed.
Lemma notBoth (P Q : Prop) : Decide P -> ~ (P /\ Q) -> Either (~ P) (~ Q).
Proof. intros d H. apply (byCase P d); unfold Either; tauto. Qed.
Lemma ifThen (P Q : Prop) : Decide P -> (P -> Q) -> Either (~ P) Q.
Proof. intros d H. apply (byCase P d); unfold Either; tauto. Qed.
Lemma notIfThen (P Q : Prop) : Decide P -> ~ (P -> Q) -> P /\ ~ Q.
Proof. intros d H. apply (byCase P d); tauto. Qed.
Lemma notNot (P : Prop) : Decide P -> ~ ~ P -> P.
Proof. intros d H. apply (byCase P d); tauto. Qed.
Lemma orElse (P Q : Prop) : ~ P -> Either P Q -> Q.
Proof. unfold Either. tauto. Qed.
Lemma orRather (P Q : Prop) : ~ Q -> Either P Q -> P.
Proof. unfold Either. tauto. Qed.

Ltac sorting := repeat lazymatch goal with
  | H : _ /\ _ |- _ => destruct H
  | H : _ <-> _ |- _ => destruct H
  | H : ?P \/ ?Q |- _ => change (Either P Q) in H
  | H : ~ (_ \/ _) |- _ => apply Decidable.not_or in H
  | H : ~ (_ <-> _) |- _ => unfold iff in H
  | H : ~ (?P /\ ?Q) |- _ => apply (notBoth P Q ltac:(findDecision)) in H
  | H : ~ (?P -> ?Q) |- _ => apply (notIfThen P Q ltac:(findDecision)) in H
  | H : ~ ~ ?P |- _ => apply (notNot P ltac:(findDecision)) in H
  | H : ?P -> ?Q |- _ => apply (ifThen P Q ltac:(findDecision)) in H
  end.

(** [lia] without its first pass, [zify], which is slow and is needed only once. *)
Ltac linear := xlia zchecker.

Ltac bothCases H P Q :=
  change Unsettled with Either in *; apply (byCase P ltac:(findDecision));
  [clear H; intro | let N := fresh in intro N; apply (orElse P Q N) in H].

(** Settles each alternative that it can, and only then takes the two cases of another.
    Those that [zify] made of a minimum or maximum come first, since they settle the most. *)
Ltac caseByCase :=
  sorting;
  tryif linear then idtac else (
  lazymatch goal with
  | H : Either ?P ?Q |- _ =>
    first [ apply (orElse P Q ltac:(linear)) in H | apply (orRather P Q ltac:(linear)) in H
          | assert_succeeds (assert (P \/ Q) by linear); clear H | change (Unsettled P Q) in H ]
  | H : Unsettled (?a < ?b /\ ?v = ?c) ?Q |- _ => bothCases H (a < b /\ v = c) Q
  | _ => lazymatch reverse goal with H : Unsettled ?P ?Q |- _ => bothCases H P Q end
  end; caseByCase).

Ltac revertAll := repeat match goal with H : ?P |- _ => lazymatch type of P with Prop => revert H end end.

(** Opens the definitions. What is left follows by linear arithmetic. *)
Ltac arithmetic :=
  revertAll;
  cbv beta iota delta [MoveWorks RepliesWork EndsWell InPlay safeClasses Answered Stuck theReplies theExits theSize
    byRounds Safe Falls Progress thePlan n last
    AllOf AnyOf fst snd Legal after ending stuck start otherPlayer noResult endsIn absOf itemAt withItem copiesOf];
  repeat simplification;
  repeat match goal with |- ?G => innermost G naming end;
  repeat match goal with H : _ |- _ => clear H end;
  intros; lazymatch goal with |- ?G => apply (notNot G ltac:(findDecision)); intro end;
  Zify.zify; caseByCase.

Ltac evaluation :=
  cbv beta delta [ absOf];
  repeat match goal with E : _ = _ |- _ => rewrite ?E; clear E end;
  match goal with |- ?G => apply (@decideSpec G ltac:(findDecision)) end; vm_compute; reflexivity.

Lemma aboutMove1 (n last k : Z) : MoveWorks thePlan {| n := n; last := last |} (take k).
Proof.
  refine (fun isKnown goesOn isLegal => (conj _ (conj (conj _ (conj _ (conj _ (conj _ I)))) (conj (False_ind _) _)))).
  { arithmetic. } (* move 1 is sound *)
  { arithmetic. } (* move 1 from class 1 *)
  { arithmetic. } (* move 1 from class 2 *)
  { arithmetic. } (* move 1 from class 3 *)
  { arithmetic. } (* move 1 from class 4 *)
  { arithmetic. } (* move 1 falls *)
Qed.

Lemma aboutReplies (n last : Z) : RepliesWork thePlan {| n := n; last := last |}.
Proof.
  refine (fun isKnown goesOn isAnswered => (conj (conj _ (conj _ (conj _ (conj _ (conj _ I))))) _)).
  { arithmetic. } (* reply 1 *)
  { arithmetic. } (* reply 2 *)
  { arithmetic. } (* reply 3 *)
  { arithmetic. } (* reply 4 *)
  { arithmetic. } (* reply 5 *)
  { arithmetic. } (* some reply applies *)
Qed.

Lemma aboutTheEnd (n last : Z) : EndsWell thePlan {| n := n; last := last |}.
Proof.
  refine (fun isKnown => (conj (fun never => False_ind _ (never eq_refl)) (fun _ never => False_ind _ (never eq_refl)))).
Qed.

Lemma planWorks (n last : Z) : Works thePlan {| n := n; last := last |}.
Proof.
  refine (conj (aboutReplies _ _) (conj (aboutTheEnd _ _) (fun theAction isKnown goesOn isLegal => _))).
  destruct theAction as [k].
  { exact (aboutMove1 n last k isKnown goesOn isLegal). }
Qed.

Lemma worksEverywhere (p : Position) (isKnown : InPlay thePlan p) : Works thePlan p.
Proof.
  destruct p. exact (planWorks _ _).
Qed.

(** Who wins from each start. *)
Lemma whoWins : forall n, 0 <= n -> (Lose (start n) <-> n mod 13 = 0 \/ n mod 13 = 7) /\ (Win (start n) <-> ~ (n mod 13 = 0 \/ n mod 13 = 7)).
Proof.
  intros n; intros. apply (planDecides _ worksEverywhere); [refine (conj _ (conj _ _)) | findDecision].
  { arithmetic. } (* the start is sound *)
  { arithmetic. } (* the start is safe *)
  { arithmetic. } (* the start is answered *)
Qed.

(** ========== 4. THE THEOREMS ========== *)

Theorem win_lose_exclusive : forall p, ~ (Win p /\ Lose p).
Proof. intros p [W L]. exact (proj1 neverBoth p W L). Qed.

Theorem second_player_wins : forall n, 0 <= n -> (Lose (start n) <-> n mod 13 = 0 \/ n mod 13 = 7).
Proof. exact (fun x1 x2 => (proj1 (whoWins x1 x2))). Qed.

Theorem first_player_wins : forall n, 0 <= n -> (Win (start n) <-> ~ (n mod 13 = 0 \/ n mod 13 = 7)).
Proof. exact (fun x1 x2 => (proj2 (whoWins x1 x2))). Qed.

Theorem given_start : Win (start 2000).
Proof. intros; apply (proj2 (proj2 (whoWins 2000 ltac:(evaluation)))); evaluation. Qed.

Theorem claims_hold : Claims.
Proof. exact (conj second_player_wins (conj first_player_wins given_start)). Qed.

(** The last theorem rests on all the others about this game, so it answers for them. *)
Print Assumptions win_lose_exclusive.
Print Assumptions claims_hold.
