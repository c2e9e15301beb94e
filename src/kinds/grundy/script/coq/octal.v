(* Octal games, and the theorem of Guy and Smith. After [ways] the script defines [amountsOf],
   [longestStep], [thePreperiod] and [thePeriod]; after [bridge] it proves [rulesOffer]. *)

(*@ ways *)
(** What a move leaves of its heap. *)
Inductive Way := noHeap | oneHeap | twoHeaps.

(** The larger and the smaller of the heaps that are left, with 0 for none. *)
Definition Leaves w x y : Prop :=
  match w with noHeap => x = 0 /\ y = 0 | oneHeap => 0 < x /\ y = 0 | twoHeaps => 0 < y <= x end.

(*@ bridge *)
Definition InCode n x y : Prop :=
  (0 <= x /\ 0 <= y) /\ (x = 0 -> y = 0 -> In (n - x - y) (amountsOf noHeap)) /\
  (0 < x + y -> x = 0 \/ y = 0 -> In (n - x - y) (amountsOf oneHeap)) /\
  (0 < x -> 0 < y -> In (n - x - y) (amountsOf twoHeaps)).

Definition Does n x y a : Prop := Playable n a /\ (leftBy n a = [x; y] \/ leftBy n a = [y; x]).

Fixpoint OneDoes n x y l : Prop :=
  match l with [] => False | a :: m => Does n x y a \/ OneDoes n x y m end.

(** The rules have every move that takes one of these amounts in this way. *)
Definition Offered w l : Prop :=
  forall k x y, In k l -> Leaves w x y -> exists a, Does (x + y + k) x y a.

Lemma offeredNone w : Offered w [].
Proof. intros k x y []. Qed.

(** [f k x y] lists actions, one of which takes k and leaves x and y. *)
Lemma offeredRun (f : Z -> Z -> Z -> list Action) w l i j :
  (forall k x y, i <= k <= j -> Leaves w x y -> OneDoes (x + y + k) x y (f k x y)) ->
  Offered w l -> Offered w (fromTo i j ++ l).
Proof.
  intros H R k x y M L. apply in_app_or in M. destruct M as [M | M]; [|exact (R k x y M L)].
  apply inFromTo in M. specialize (H k x y M L).
  induction (f k x y) as [|a m K]; destruct H; eauto.
Qed.

Lemma samePair (a b x y : Z) : [a; b] = [x; y] <-> a = x /\ b = y.
Proof. split; [intros [= -> ->]; auto | intros [-> ->]; reflexivity]. Qed.

Lemma inRuns k i j l : i <= k -> (j < k -> In k l) -> In k (fromTo i j ++ l).
Proof. intros A B. rewrite in_app_iff, inFromTo. destruct (Z_lt_le_dec j k); auto. Qed.

(** The runs are taken one at a time, since [lia] would multiply out their cases. *)
Ltac byRuns :=
  lazymatch goal with
  | |- In _ (_ ++ _) => apply inRuns; [lia | intro; byRuns]
  | |- In _ [] => exfalso; lia
  | |- _ => lia
  end.

(** Turns what is said of the rules and the code into linear arithmetic. *)
Ltac toArithmetic :=
  cbv beta iota delta [Leaves OneDoes Does Playable leftBy];
  repeat match goal with |- context [@decide ?P ?d] =>
    let H := fresh in generalize (@decideSpec P d); destruct (@decide P d);
    [intros [H _]; generalize (H eq_refl) | intros [_ H]; generalize (fun K => diff_false_true (H K))];
    clear H
  end;
  rewrite ?samePair, ?in_app_iff, ?inFromTo; cbn [In]; intros.

Ltac byArithmetic := toArithmetic; Z.div_mod_to_equations; lia.

Lemma codeAllows n a : exists x y, leftBy n a = [x; y] /\ (0 < n -> Playable n a -> InCode n x y).
Proof.
  destruct a; do 2 eexists; (split; [reflexivity|]); toArithmetic; unfold InCode;
    Z.div_mod_to_equations; cbv beta iota delta [amountsOf]; repeat split; intros; byRuns.
Qed.

(*@ check *)
Lemma valuesRepeat n : thePreperiod <= n -> nimValue (n + thePeriod) = nimValue n.
Proof.
  unfold nimValue, thePreperiod, thePeriod. intros H.
  rewrite !(proj2 (Z.ltb_ge _ _)) by lia. do 3 f_equal. Z.div_mod_to_equations. lia.
Qed.

(** Some move of the code leaves the nim-sum v from a heap of n. *)
Definition CodeAttains n v : Prop := exists w k x y,
  In k (amountsOf w) /\ Leaves w x y /\ n = x + y + k /\ N.lxor (nimValue x) (nimValue y) = v.

Lemma amountsBounded w k : In k (amountsOf w) -> 0 <= k <= longestStep /\ (w = twoHeaps \/ 0 < k).
Proof.
  unfold longestStep.
  destruct w; cbv beta iota delta [amountsOf]; rewrite ?in_app_iff, ?inFromTo; cbn [In]; intros H;
    (split; [lia | solve [left; reflexivity | right; lia]]).
Qed.

Lemma worthPair x y : worthOf [x; y] = N.lxor (nimValue x) (nimValue y).
Proof. rewrite !worthCons, N.lxor_0_r. reflexivity. Qed.

Lemma inCode n a : 0 < n -> Playable n a -> exists w k x y,
  In k (amountsOf w) /\ Leaves w x y /\ n = x + y + k /\ Does n x y a.
Proof.
  intros P L. destruct (codeAllows n a) as (x & y & E & H). destruct (H P L) as (A & B & C & D).
  assert (K : Does n (Z.max x y) (Z.min x y) a) by (split; [exact L | rewrite E, !samePair; lia]).
  assert (W : exists w, In (n - x - y) (amountsOf w) /\ Leaves w (Z.max x y) (Z.min x y)).
  { assert (T : (x = 0 /\ y = 0) \/ (0 < x + y /\ (x = 0 \/ y = 0)) \/ (0 < x /\ 0 < y)) by lia.
    destruct T as [[F G] | [[F G] | [F G]]]; [exists noHeap | exists oneHeap | exists twoHeaps];
      (split; [auto | cbn [Leaves]; lia]). }
  destruct W as (w & M & J). exists w, (n - x - y), (Z.max x y), (Z.min x y).
  split; [exact M | split; [exact J | split; [lia | exact K]]].
Qed.

Lemma attainsSame n v : 0 < n -> CodeAttains n v <-> Attains n v.
Proof.
  assert (W : forall x y a, Does n x y a -> worthOf (leftBy n a) = N.lxor (nimValue x) (nimValue y)).
  { intros x y a [_ [-> | ->]]; rewrite worthPair; auto using N.lxor_comm. }
  intros P. split.
  - intros (w & k & x & y & M & L & E & <-). destruct (rulesOffer w k x y M L) as [a D].
    rewrite <- E in D. exists a. split; [apply D | auto].
  - intros (a & L & <-). destruct (inCode n a P L) as (w & k & x & y & M & J & E & D).
    exists w, k, x, y. rewrite (W _ _ _ D). auto.
Qed.

Lemma octalShrinks n : 0 < n -> Shrinks n.
Proof.
  intros P a u L K. destruct (inCode n a P L) as (w & k & x & y & M & J & E & _ & D).
  assert (u = x \/ u = y) by (destruct D as [D | D]; rewrite D in K; cbn [In] in K; lia).
  destruct (amountsBounded w k M) as [B [-> | C]]; [|destruct w]; cbn [Leaves] in J; lia.
Qed.

(** Guy and Smith: the larger heap that a move leaves can grow or shrink by a period. *)
Theorem guySmith n v : 0 < thePeriod -> 2 * Z.max thePreperiod 1 + thePeriod + longestStep <= n ->
  CodeAttains n v <-> CodeAttains (n + thePeriod) v.
Proof.
  intros P H. split; intros (w & k & x & y & M & L & E & <-); destruct (amountsBounded w k M) as [B _];
    assert (y <= x) by (destruct w; cbn [Leaves] in L; lia).
  - exists w, k, (x + thePeriod), y. rewrite valuesRepeat by lia.
    repeat split; [exact M | destruct w; cbn [Leaves] in *; lia | lia].
  - replace (nimValue x) with (nimValue (x - thePeriod)) by (rewrite <- valuesRepeat by lia; f_equal; lia).
    destruct (Z_le_gt_dec y (x - thePeriod));
      [exists w, k, (x - thePeriod), y | rewrite N.lxor_comm; exists w, k, y, (x - thePeriod)];
      (repeat split; [exact M | destruct w; cbn [Leaves] in *; lia | lia]).
Qed.

(** The smaller heap, where the two come to m. *)
Definition smallerOnes w m : list Z :=
  match w with
  | noHeap => if m =? 0 then [0] else []
  | oneHeap => if 0 <? m then [0] else []
  | twoHeaps => fromTo 1 (m / 2)
  end.

Lemma inSmallerOnes w m y : In y (smallerOnes w m) <-> Leaves w (m - y) y.
Proof.
  destruct w; cbn [smallerOnes Leaves];
    [destruct (Z.eqb_spec m 0) | destruct (Z.ltb_spec 0 m) | rewrite inFromTo];
    cbn [In]; Z.div_mod_to_equations; lia.
Qed.

Definition codeValues t n : list N :=
  flat_map (fun w => flat_map (fun k => let m := n - k in
    map (fun y => N.lxor (valueIn t (m - y)) (valueIn t y)) (smallerOnes w m)) (amountsOf w))
    [noHeap; oneHeap; twoHeaps].

Lemma inCodeValues n v : In v (codeValues valueTree n) <-> CodeAttains n v.
Proof.
  (* With the tree in sight, rewriting would start to build it. *)
  generalize valueTree valueInTree. intros t V.
  unfold codeValues. rewrite in_flat_map. setoid_rewrite in_flat_map. setoid_rewrite in_map_iff.
  setoid_rewrite inSmallerOnes. split.
  - intros (w & _ & k & M & y & <- & L). exists w, k, (n - k - y), y. rewrite !V.
    repeat split; [exact M | exact L | lia].
  - intros (w & k & x & y & M & L & E & <-). exists w. split; [destruct w; cbn [In]; auto|].
    exists k. split; [exact M|]. exists y. rewrite !V. replace (n - k - y) with x by lia. auto.
Qed.

Definition heapIsRight t n : bool := isMex (codeValues t n) (valueIn t n).

(*@ theorem *)
Lemma everyHeapIsRight n : 0 < n -> RightAt n.
Proof.
  intros P. split; [exact (octalShrinks n P)|]. apply (mexSame _ _ _ (fun v => attainsSame n v P)).
  assert (W : 0 < thePeriod /\ 0 <= longestStep /\
    2 * Z.max thePreperiod 1 + 2 * thePeriod + longestStep <= windowEnd)
    by (unfold thePreperiod, thePeriod, longestStep, windowEnd; lia).
  induction n as [n H] using (well_founded_ind (Z.lt_wf 0)). destruct (Z_lt_ge_dec n windowEnd).
  - apply (mexSame _ _ _ (inCodeValues n)). rewrite <- valueInTree. apply isMexSpec, heapInWindow. lia.
  - replace n with (n - thePeriod + thePeriod) by lia. rewrite valuesRepeat by lia.
    apply (mexSame (CodeAttains (n - thePeriod))); [intros v; apply guySmith | apply H]; lia.
Qed.
