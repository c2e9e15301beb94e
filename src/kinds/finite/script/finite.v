(* A proof of one start from a row for each position. The script lists its rows between the parts. *)

(*@ types *)
(** A win or a loss comes within its rank. The action makes good the lower bound of the mark. *)
Record Row := rowWith { rowPosition : Position; rowMark : Mark; rowAction : option Action }.
Definition rowWon p k := rowWith p (markWith nextWins nextWins k).
Definition rowLost p k := rowWith p (markWith previousWins previousWins k).
Definition rowDrawn p k := rowWith p (markWith noWinner noWinner k).
Definition rowNotLost p k := rowWith p (markWith noWinner nextWins k).
Definition rowNotWon p k := rowWith p (markWith previousWins noWinner k).

(*@ check *)
From Coq Require FSets.FMapPositive.
Module ByPath := FMapPositive.PositiveMap.

Definition rowTree : Tree :=
  fold_left (fun t r => insertAt (pathOf (rowPosition r)) (rowPosition r, rowMark r) t) allRows Leaf.
Definition rowActions : ByPath.t (option Action) :=
  fold_left (fun t r => ByPath.add (pathOf (rowPosition r)) (rowAction r) t) allRows (ByPath.empty _).

Section Rows.
  Variables (markOf : Position -> Mark) (theActions : ByPath.t (option Action)).

  (** A mark with no upper bound needs only its own move. *)
  Definition rowIsRight p : bool :=
    match ByPath.find (pathOf p) theActions, ending p, atMost (markOf p) with
    | Some (Some a), None, nextWins =>
      if isLegal p a then keepsLower markOf (fun _ => 0) p (markOf p) (after p a) else false
    | _, _, _ => rightAt markOf (fun _ => 0) p
    end.

  Lemma rowIsRightSpec p : rowIsRight p = true -> rightAt markOf (fun _ => 0) p = true.
  Proof.
    unfold rowIsRight. destruct (ByPath.find (pathOf p) theActions) as [[a|]|]; trivial.
    destruct (ending p) eqn:E; trivial. destruct (atMost (markOf p)) eqn:U; trivial.
    destruct (isLegal p a) eqn:L; [|discriminate]. apply isLegalSpec in L. intros K.
    assert (M : In (after p a) (movesFrom p)) by (apply moveSpec; split; [exact E | eauto]).
    unfold rightAt. destruct (movesFrom p); [destruct M|]. apply andb_true_intro. split.
    - apply existsb_exists. eauto.
    - apply forallb_forall. intros q _. unfold keepsUpper. rewrite U. reflexivity.
  Qed.
End Rows.

Lemma treeIsSound t w : allEntries (rowIsRight (markIn t) w) t = true ->
  forall r p, markedResult (markIn t p) = Some r -> Verdict r p.
Proof.
  intros H r p. apply (marksAreSound _ (fun _ => 0)). intros q.
  destruct (allEntriesSpec _ t q H) as [N | R];
    [apply rightIfUnmarked, N | exact (rowIsRightSpec _ _ _ R)].
Qed.

Lemma rowsAreRight : allEntries (rowIsRight (markIn rowTree) rowActions) rowTree = true.
Proof. vm_cast_no_check (eq_refl true). Qed.

Ltac startByRows r := apply (treeIsSound _ _ rowsAreRight r); vm_compute; reflexivity.
