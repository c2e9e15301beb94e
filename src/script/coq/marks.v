(* Marks that are right one move at a time are right. Nothing here is about one pile. *)

(*@ marks *)
(** A mark bounds the result of a position, in the order previousWins, noWinner, nextWins. *)
Record Mark := markWith { atLeast : Result; atMost : Result; markRank : Z }.
Definition noMark := markWith previousWins nextWins 0.

Definition isWin r := match r with nextWins => true | _ => false end.
Definition isLoss r := match r with previousWins => true | _ => false end.
Definition noBetter r s := isLoss r || isWin s || negb (isWin r || isLoss s).

(** The result, if the mark leaves only one. *)
Definition markedResult m : option Result :=
  match atLeast m, atMost m with
  | nextWins, _ => Some nextWins
  | _, previousWins => Some previousWins
  | noWinner, noWinner => Some noWinner
  | _, _ => None
  end.

Section Marks.
  Variables (markOf : Position -> Mark) (heightOf : Position -> Z).

  Definition fallsTo p m q k := decide (Below (heightOf q) (markRank k) (heightOf p) (markRank m)).

  (** What some move from p, which has the mark m, must do; and what every move must do. *)
  Definition keepsLower p m q : bool :=
    match atLeast m with
    | nextWins => let k := markOf q in isLoss (atMost k) && fallsTo p m q k
    | noWinner => negb (isWin (atMost (markOf q)))
    | previousWins => true
    end.
  Definition keepsUpper p m q : bool :=
    match atMost m with
    | previousWins => let k := markOf q in isWin (atLeast k) && fallsTo p m q k
    | noWinner => negb (isLoss (atLeast (markOf q)))
    | nextWins => true
    end.

  Definition rightAt p : bool :=
    let m := markOf p in
    match movesFrom p with
    | [] => noBetter (atLeast m) (resultAt p) && noBetter (resultAt p) (atMost m)
    | l => existsb (keepsLower p m) l && forallb (keepsUpper p m) l
    end.

  Lemma rightIfUnmarked p : markOf p = noMark -> rightAt p = true.
  Proof.
    unfold rightAt. intros ->. destruct (movesFrom p); [destruct (resultAt p); reflexivity|].
    apply andb_true_intro. split; [|apply forallb_forall]; reflexivity.
  Qed.

  Hypothesis allRight : forall p, rightAt p = true.

  Lemma rightWhenOver p r : Over p r ->
    noBetter (atLeast (markOf p)) r = true /\ noBetter r (atMost (markOf p)) = true.
  Proof.
    intros H. pose proof (allRight p) as R. unfold rightAt in R. rewrite (overResult p r H).
    destruct (overOrMove p) as [[E _] | [q M]]; [|destruct (overStops p r q H M)].
    rewrite E in R. apply andb_prop, R.
  Qed.

  Lemma rightWhenMoving p q : Move p q ->
    keepsUpper p (markOf p) q = true /\ exists s, Move p s /\ keepsLower p (markOf p) s = true.
  Proof.
    setoid_rewrite moveSpec. intros M. pose proof (allRight p) as R. unfold rightAt in R.
    destruct (movesFrom p); [destruct M|]. apply andb_prop in R as [A B].
    split; [exact (proj1 (forallb_forall _ _) B q M) | apply existsb_exists, A].
  Qed.

  Lemma marksForce p :
    (isWin (atLeast (markOf p)) = true -> Win p) /\ (isLoss (atMost (markOf p)) = true -> Lose p).
  Proof.
    remember (heightOf p) as y eqn:Y. remember (markRank (markOf p)) as s eqn:R. revert p Y R.
    pattern y, s. apply belowInduction. clear y s. intros y s H p -> ->.
    assert (F := fun q B => H _ _ (proj1 (decideSpec _) (B : fallsTo p (markOf p) q (markOf q) = true))
      q eq_refl eq_refl).
    destruct (overOrMove p) as [[_ V] | [q M]].
    - destruct (rightWhenOver p _ V) as [A B]. split; intros E.
      + apply WinNow. destruct (atLeast (markOf p)), (resultAt p); easy.
      + apply LoseNow. destruct (atMost (markOf p)), (resultAt p); easy.
    - split; intros E.
      + destruct (rightWhenMoving p q M) as (_ & s & N & K). unfold keepsLower in K.
        destruct (atLeast (markOf p)); try discriminate E. apply andb_prop in K as [K B].
        exact (WinByMove p s N (proj2 (F s B) K)).
      + apply LoseByEveryMove; [exists q; exact M|]. intros s N.
        destruct (rightWhenMoving p s N) as [K _]. unfold keepsUpper in K.
        destruct (atMost (markOf p)); try discriminate E. apply andb_prop in K as [K B].
        exact (proj1 (F s B) K).
  Qed.

  Lemma marksAllow :
    (forall p, Win p -> isWin (atMost (markOf p)) = true) /\
    (forall p, Lose p -> isLoss (atLeast (markOf p)) = true).
  Proof.
    apply playInduction.
    - intros p V. destruct (rightWhenOver p _ V) as [_ B]. destruct (atMost (markOf p)); easy.
    - intros p q M _ H. destruct (rightWhenMoving p q M) as [K _]. unfold keepsUpper in K.
      destruct (atMost (markOf p)), (atLeast (markOf q)); easy.
    - intros p V. destruct (rightWhenOver p _ V) as [A _]. destruct (atLeast (markOf p)); easy.
    - intros p [q M] _ H. destruct (rightWhenMoving p q M) as (_ & s & N & K).
      specialize (H s N). unfold keepsLower in K.
      destruct (atLeast (markOf p)), (atMost (markOf s)); easy.
  Qed.

  Theorem marksAreSound p r : markedResult (markOf p) = Some r -> Verdict r p.
  Proof.
    destruct (marksForce p) as [W L]. pose proof (proj1 marksAllow p) as A.
    pose proof (proj2 marksAllow p) as B. unfold markedResult.
    destruct (atLeast (markOf p)), (atMost (markOf p)); intros [= <-]; cbn in *;
      intuition discriminate.
  Qed.
End Marks.

(*@ lookup *)
(** Marked positions are kept in a binary tree, along a path made from their numbers. *)
Inductive Tree := Leaf | Node (l : Tree) (e : option (Position * Mark)) (r : Tree).

Fixpoint pushBits (x k : positive) : positive :=
  match x with
  | xH => xI (xI k)
  | xO y => xO (xO (pushBits y k))
  | xI y => xO (xI (pushBits y k))
  end.
Definition pathOf p : positive :=
  fold_left (fun k x => pushBits (match x with 0 => xH | Zpos y => Pos.succ y | Zneg y => xO y end)
    (match x with Zneg _ => xI k | _ => xO k end)) (numbersOf p) xH.

Fixpoint insertAt (k : positive) e (t : Tree) : Tree :=
  let '(l, x, r) := match t with Leaf => (Leaf, None, Leaf) | Node l x r => (l, x, r) end in
  match k with
  | xH => Node l (Some e) r
  | xO j => Node (insertAt j e l) x r
  | xI j => Node l x (insertAt j e r)
  end.
Fixpoint entryAt (k : positive) (t : Tree) : option (Position * Mark) :=
  match t, k with
  | Leaf, _ => None
  | Node _ e _, xH => e
  | Node l _ _, xO j => entryAt j l
  | Node _ _ r, xI j => entryAt j r
  end.
Fixpoint allEntries (f : Position -> bool) (t : Tree) : bool :=
  match t with
  | Leaf => true
  | Node l e r =>
    match e with Some (p, _) => f p | None => true end && allEntries f l && allEntries f r
  end.

Definition samePosition (p q : Position) : {p = q} + {p <> q}.
  repeat decide equality.
Defined.
Opaque samePosition pathOf.

Definition markIn t p : Mark :=
  match entryAt (pathOf p) t with
  | Some (q, m) => if samePosition p q then m else noMark
  | None => noMark
  end.

Lemma allEntriesSpec f t p : allEntries f t = true -> markIn t p = noMark \/ f p = true.
Proof.
  unfold markIn. generalize (pathOf p). induction t as [|l L e r R]; intros k H.
  - destruct k; left; reflexivity.
  - apply andb_prop in H as [[E A] % andb_prop B]. destruct k; cbn [entryAt]; auto.
    destruct e as [[q m]|]; [destruct (samePosition p q) as [->|]|]; auto.
Qed.
