(* Nim values are checked by trying every choice that the rules give, whatever they are. *)

(*@ check *)
(** What each move on a heap of n leaves. *)
Definition optionsOf n : list (list Z) :=
  let p := {| theHeaps := [n] |} in map (leftBy n) (filter (isLegal p) (candidates p)).

Lemma inOptions n l : In l (optionsOf n) <-> exists a, Playable n a /\ leftBy n a = l.
Proof.
  unfold optionsOf. rewrite in_map_iff. setoid_rewrite filter_In. setoid_rewrite isLegalSpec. split.
  - intros (a & E & _ & L). destruct (playableOfLegal _ a L) as (m & [<- | []] & P & _). eauto.
  - intros (a & P & <-).
    destruct (legalOfPlayable {| theHeaps := [n] |} n a (or_introl eq_refl) P) as (L & _ & E).
    exists (onHeap n a). auto using legalIsCandidate.
Qed.

Definition heapIsRight t n : bool :=
  let l := optionsOf n in
  forallb (forallb (fun x => (0 <=? x) && (x <? n))) l &&
  isMex (map (fun m => nimSum (map (valueIn t) m)) l) (valueIn t n).

(*@ theorem *)
Lemma everyHeapIsRight n : 0 < n < windowEnd -> RightAt n.
Proof.
  intros H. apply heapInWindow in H. revert H. generalize valueTree valueInTree. intros t V H.
  apply andb_prop in H. destruct H as [A B]. split.
  - intros a x P M. rewrite forallb_forall in A. specialize (A (leftBy n a)).
    rewrite inOptions, forallb_forall in A. specialize (A (ex_intro _ a (conj P eq_refl)) x M). lia.
  - apply isMexSpec in B. rewrite V in B. revert B. apply mexSame. intros v.
    rewrite in_map_iff. setoid_rewrite inOptions. split.
    + intros (l & <- & a & P & <-). exists a. rewrite (map_ext _ _ V). auto.
    + intros (a & P & <-). exists (leftBy n a). rewrite (map_ext _ _ V). eauto.
Qed.
