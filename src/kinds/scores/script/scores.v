(* The statement and the proof of a lead. The script lists its rows between the parts. *)

(*@ lead *)
(** The player to move at p may do a. *)
Definition Plays (p : Position) (a : Action) : Prop := ending p = noResult /\ Legal p a.

(** Lead p v: play from p ends, and when both play their best, the player to move earns v more than
    the other. It is 0 where the game is over. Otherwise f gives the lead of what each action leaves,
    and b is an action whose gain less that lead is greatest. *)
Inductive Lead : Position -> Z -> Prop :=
  | LeadAtTheEnd p : (forall a, ~ Plays p a) -> Lead p 0
  | LeadByMove p (f : Action -> Z) b :
    (forall a, Plays p a -> Lead (after p a) (f a)) -> Plays p b ->
    (forall a, Plays p a -> gain p a - f a <= gain p b - f b) -> Lead p (gain p b - f b).

(** What is claimed. *)
Definition Claims : Prop :=
  THE_CLAIM.

(*@ types *)
From Coq Require FSets.FMapPositive.
Module ByKey := FMapPositive.PositiveMap.

(** Every move lowers the rank. *)
Record Row := rowWith { rowPosition : Position; rowLead : Z; rowRank : Z }.

(** Tells the rows apart. Nothing rests on that but the search. *)
Definition keyOf p : positive :=
  Z.to_pos (1 + fold_left (fun k x => k * THE_BASE + (x + THE_SHIFT)) (numbersOf p) 0).

Definition samePosition (p q : Position) : {p = q} + {p <> q}.
  repeat decide equality.
Defined.

(*@ check *)
Opaque Legal after gain ending candidates decideLegal samePosition keyOf.

Definition actionsAt p : list Action :=
  match ending p with
  | Some _ => []
  | None => filter (fun a => @decide _ (decideLegal p a)) (candidates p)
  end.

Lemma inActionsAt p a : In a (actionsAt p) <-> Plays p a.
Proof.
  unfold actionsAt, Plays, noResult. destruct (ending p).
  - split; [intros [] | intros [[=] _]].
  - rewrite filter_In, decideSpec. split; intros [_ L]; auto using legalIsCandidate.
Qed.

Section Rows.
  Variable theRows : ByKey.t Row.

  Definition rowAt p : Row :=
    match ByKey.find (keyOf p) theRows with Some r => r | None => rowWith p 0 (-1) end.
  Definition isListed p : bool :=
    if samePosition (rowPosition (rowAt p)) p then 0 <=? rowRank (rowAt p) else false.
  Definition worthOf p a : Z := gain p a - rowLead (rowAt (after p a)).

  Definition rowIsRight r : bool :=
    let p := rowPosition r in
    forallb (fun a => isListed (after p a) && (rowRank (rowAt (after p a)) <? rowRank r)
      && (worthOf p a <=? rowLead r)) (actionsAt p) &&
    match actionsAt p with
    | [] => rowLead r =? 0
    | l => existsb (fun a => worthOf p a =? rowLead r) l
    end.

  Hypothesis allAreRight : forallb (fun e => rowIsRight (snd e)) (ByKey.elements theRows) = true.

  Lemma listedIsRight p : isListed p = true ->
    rowPosition (rowAt p) = p /\ 0 <= rowRank (rowAt p) /\ rowIsRight (rowAt p) = true.
  Proof.
    unfold isListed. destruct (samePosition _ p) as [E|]; [|discriminate]. intros R.
    apply Z.leb_le in R. repeat split; trivial. unfold rowAt in *.
    destruct (ByKey.find (keyOf p) theRows) as [r|] eqn:F; [|cbn in R; lia].
    exact (proj1 (forallb_forall _ _) allAreRight _ (ByKey.elements_correct _ _ F)).
  Qed.

  Lemma leadBelow (k : nat) :
    forall p, rowRank (rowAt p) < Z.of_nat k -> isListed p = true -> Lead p (rowLead (rowAt p)).
  Proof.
    induction k as [|k I]; intros p B L; destruct (listedIsRight p L) as (E & R & H); [lia|].
    unfold rowIsRight in H. rewrite E in H. apply andb_prop in H. destruct H as [A X].
    rewrite forallb_forall in A. pose proof (inActionsAt p) as M.
    destruct (actionsAt p) as [|c l].
    - apply Z.eqb_eq in X. rewrite X. apply LeadAtTheEnd. intros a P. apply M in P. destruct P.
    - apply existsb_exists in X. destruct X as (b & P & X). apply Z.eqb_eq in X. rewrite <- X in *.
      apply (LeadByMove p (fun a => rowLead (rowAt (after p a))) b); [| apply M, P |];
        intros a Q; apply M, A in Q; rewrite !andb_true_iff, Z.ltb_lt, Z.leb_le in Q.
      + apply I; [lia | apply Q].
      + apply Q.
  Qed.

  Lemma leadListed p v : isListed p && (rowLead (rowAt p) =? v) = true -> Lead p v.
  Proof.
    rewrite andb_true_iff, Z.eqb_eq. intros [L <-].
    apply (leadBelow (S (Z.to_nat (rowRank (rowAt p))))); [lia | exact L].
  Qed.
End Rows.

Definition rowTree : ByKey.t Row :=
  fold_left (fun t r => ByKey.add (keyOf (rowPosition r)) r t) allRows (ByKey.empty _).

Lemma rowsAreRight : forallb (fun e => rowIsRight rowTree (snd e)) (ByKey.elements rowTree) = true.
Proof. vm_cast_no_check (eq_refl true). Qed.

(*@ theorems *)
Theorem lead_unique : forall p v w, Lead p v -> Lead p w -> v = w.
Proof.
  intros p v w H. revert w.
  induction H as [p N | p f b _ I P M]; intros w W; destruct W as [p K | p g c L Q G].
  - reflexivity.
  - destruct (N c Q).
  - destruct (K b P).
  - pose proof (I b P _ (L b P)). pose proof (I c Q _ (L c Q)).
    pose proof (M c Q). pose proof (G b P). lia.
Qed.

Theorem given_start : THE_CLAIM.
Proof. apply (leadListed _ rowsAreRight). vm_compute. reflexivity. Qed.

Theorem claims_hold : Claims.
Proof. exact given_start. Qed.

Print Assumptions lead_unique.
Print Assumptions claims_hold.
