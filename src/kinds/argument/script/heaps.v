(* From a formula for the nim value to the winner. The lemmas about sums of heaps come before. *)

(*@ nimValue *)
Definition nimValue (n : Z) : N := if n =? 0 then 0%N else Z.to_N (heapValue n).

(*@ AllSmall *)
(** No heap has a value over 1. *)
Definition AllSmall (l : list Z) : Prop := forall n, In n l -> (nimValue n <= 1)%N.

(*@ values *)
Definition totalOf (l : list Z) : Z :=
  match l with
  | [] => 0
  | x :: m => (fix more t m := match m with [] => t | y :: r => more (xorOf t (heapValue y)) r end) (heapValue x) m
  end.

(* A is what is asked of the params, and M says whether play is misere. *)
Definition ValueIsSound (A : Prop) n := A -> 0 <= n -> 0 <= heapValue n /\ heapValue 0 = 0.
Definition MoveWorks (A M : Prop) n a := A -> 1 <= n -> Playable n a ->
  AllOf (fun x => 0 <= x < n) (leftBy n a) /\
  (AllOf (fun x => 0 <= heapValue x) (leftBy n a) -> totalOf (leftBy n a) <> heapValue n) /\
  (M -> heapValue n <= 1 -> AllOf (fun x => heapValue x <= 1) (leftBy n a)).
Definition RepliesWork (A M : Prop) n v (l : list (Prop * Action)) := A -> 1 <= n -> 0 <= v < heapValue n ->
  AllOf (fun r : Prop * Action => fst r -> Playable n (snd r) /\ totalOf (leftBy n (snd r)) = v /\
    (M -> v <= 1 -> AllOf (fun x => heapValue x <= 1) (leftBy n (snd r)))) l /\
  AnyOf (fun r : Prop * Action => fst r) l.

Definition Small (l : list Z) : Prop := forall n, In n l -> (nimValue n <= 1)%N.

(** What misere play asks of one heap, beside [RightAt]. *)
Definition TameAt n := ((nimValue n <= 1)%N -> forall a, Playable n a -> Small (leftBy n a)) /\
  forall v, (v <= 1)%N -> (v < nimValue n)%N ->
    exists a, Playable n a /\ worthOf (leftBy n a) = v /\ Small (leftBy n a).

Lemma totalIsWorth l : (forall x, In x l -> heapValue x = Z.of_N (nimValue x)) -> totalOf l = Z.of_N (worthOf l).
Proof.
  destruct l as [|x l]; [reflexivity|]. intros H. unfold totalOf. rewrite worthCons, (H x) by (left; trivial).
  generalize (nimValue x). assert (G : forall y, In y l -> heapValue y = Z.of_N (nimValue y)) by (intros; apply H; right; trivial).
  clear H. induction l as [|y l X]; intros t; [rewrite N.lxor_0_r; reflexivity|].
  rewrite worthCons, <- N.lxor_assoc, <- X, (G y) by (intros; try apply G; cbn; auto).
  f_equal. destruct t, (nimValue y); reflexivity.
Qed.

Lemma everyHeap {A M : Prop} {l} : (forall n, ValueIsSound A n) -> (forall n a, MoveWorks A M n a) ->
  (forall n v, RepliesWork A M n v (l n v)) -> A -> forall n, 0 < n -> RightAt n /\ (M -> TameAt n).
Proof.
  intros U W R H n P. assert (V : forall x, 0 <= x -> heapValue x = Z.of_N (nimValue x)).
  { intros x X. destruct (U x H X). unfold nimValue. destruct (Z.eqb_spec x 0) as [->|]; lia. }
  pose proof (V n ltac:(lia)) as E. specialize (fun a => W n a H ltac:(lia)).
  assert (B : Shrinks n) by (intros a x L; apply (proj1 allOfSpec (proj1 (W a L)))).
  assert (T : forall a, Playable n a -> totalOf (leftBy n a) = Z.of_N (worthOf (leftBy n a))).
  { intros a L. apply totalIsWorth. intros x X. apply V, (B a x L X). }
  assert (C : forall a, Playable n a -> AllOf (fun x => heapValue x <= 1) (leftBy n a) -> Small (leftBy n a)).
  { intros a L F x X. pose proof (proj1 allOfSpec F x X) as G. cbv beta in G. rewrite V in G by apply (B a x L X). lia. }
  assert (G : forall v, (v < nimValue n)%N ->
    exists a, Playable n a /\ worthOf (leftBy n a) = v /\ (M -> (v <= 1)%N -> Small (leftBy n a))).
  { intros v X. destruct (R n (Z.of_N v) H) as [F J]; [lia | lia |]. apply anyOfSpec in J as (r & J & Y).
    destruct (proj1 allOfSpec F r J Y) as (L & D & Q). exists (snd r). rewrite (T _ L) in D.
    repeat split; [exact L | lia | intros; apply (C _ L), Q; trivial; lia]. }
  split; [split; [exact B | split] | split].
  - intros (a & L & D). apply (proj1 (proj2 (W a L))); [|rewrite (T a L); lia].
    apply allOfSpec. intros x X. apply (U x H), (B a x L X).
  - intros v X. destruct (G v X) as (a & L & D & _). exists a. auto.
  - intros X a L. apply (C a L), (W a L); trivial; lia.
  - intros v Y X. destruct (G v X) as (a & L & D & F). exists a. auto.
Qed.

(*@ normal *)
Lemma byValues {A : Prop} {l} : (forall n, ValueIsSound A n) -> (forall n a, MoveWorks A False n a) ->
  (forall n v, RepliesWork A False n v (l n v)) -> A -> forall m, Forall (fun n => 0 <= n) m ->
  (Lose (start m) <-> nimSum (map nimValue m) = 0%N) /\ (Win (start m) <-> nimSum (map nimValue m) <> 0%N).
Proof.
  intros U W R H m F. rewrite Forall_forall in F. apply byNimSum. intros x n X.
  split; [auto | intros P; apply (everyHeap U W R H), P].
Qed.

Ltac heapByHeap :=
  cbv beta iota delta [map nimValue heapValue THE_OPENED];
  repeat match goal with E : _ = _ |- _ => rewrite ?E; clear E end; vm_compute; congruence.

(*@ misere *)
Definition isSmall (l : list Z) : bool := forallb (fun n => nimValue n <=? 1)%N l.

Lemma smallSpec l : Small l <-> isSmall l = true.
Proof. unfold isSmall. rewrite forallb_forall. setoid_rewrite N.leb_le. reflexivity. Qed.

Lemma smallWorth l : isSmall l = true -> (worthOf l <= 1)%N.
Proof.
  induction l as [|x l H]; [easy|]. intros [A B]%andb_prop. apply N.leb_le in A. apply H in B. rewrite worthCons.
  assert (nimValue x = 0 \/ nimValue x = 1)%N as [-> | ->] by lia;
    assert (worthOf l = 0 \/ worthOf l = 1)%N as [-> | ->] by lia; easy.
Qed.

Lemma smallWith l m : isSmall (withHeaps l m) = isSmall m && isSmall l.
Proof.
  assert (W : forall x r, isSmall (withHeap x r) = isSmall (x :: r)).
  { intros x r. induction r as [|y r H]; cbn [withHeap]; [|destruct (x <? y)]; trivial.
    unfold isSmall in *. cbn [forallb] in *. rewrite H. ring. }
  induction m as [|y m H]; [reflexivity|].
  change (withHeaps l (y :: m)) with (if y =? 0 then withHeaps l m else withHeap y (withHeaps l m)).
  destruct (Z.eqb_spec y 0) as [-> | _]; [exact H | rewrite W]. unfold isSmall in *. cbn [forallb]. rewrite H. ring.
Qed.

Lemma smallWithout x l : In x l -> isSmall l = (nimValue x <=? 1)%N && isSmall (withoutHeap x l).
Proof.
  induction l as [|y l H]; [intros []|]. intros M. cbn [withoutHeap]. destruct (Z.eqb_spec x y) as [-> | K]; trivial.
  unfold isSmall in *. cbn [forallb]. rewrite H by (destruct M; congruence). ring.
Qed.

Definition LostInMisere l : Prop := isSmall l = true <-> worthOf l <> 0%N.

(** Play as in the normal game, but leave an odd number of ones once no value is over 1. *)
Theorem miserePlay p : (forall n, 0 < n -> TameAt n) -> AllRight (theHeaps p) ->
  (LostInMisere (theHeaps p) -> Lose p) /\ (~ LostInMisere (theHeaps p) -> Win p).
Proof.
  intros T. induction p as [p H] using (well_founded_ind (well_founded_ltof _ (fun p => weightOf (theHeaps p)))).
  intros R. set (r := fun n => withoutHeap n (theHeaps p)).
  assert (X : forall n, In n (theHeaps p) -> IsMex (Attains n) (nimValue n) /\ TameAt n /\
    worthOf (theHeaps p) = N.lxor (nimValue n) (worthOf (r n)) /\
    isSmall (theHeaps p) = (nimValue n <=? 1)%N && isSmall (r n)).
  { intros n M. destruct (R n M) as [P Q]. split; [apply Q; lia|]. split; [apply T, P|].
    split; [apply (withoutHeapSpec _ _ M) | apply smallWithout, M]. }
  assert (Y : forall n a, In n (theHeaps p) -> Playable n a -> let q := theRest p n (leftBy n a) in
    let C := isSmall (leftBy n a) && isSmall (r n) = true <-> worthOf (leftBy n a) <> worthOf (r n) in
    Move p q /\ (C -> Lose q) /\ (~ C -> Win q)).
  { intros n a M P. destruct (afterAMove p n a R M P) as (A & B & _), (legalOfPlayable p n a M P) as (D & E & _).
    split; [split; [reflexivity | eauto]|]. specialize (H _ B A). unfold LostInMisere in H.
    cbn [theRest theHeaps] in H. rewrite smallWith, (proj1 (withHeapsSpec _ _)), N.lxor_eq_0_iff in H. exact H. }
  clear H. unfold LostInMisere.
  assert (A : forall q, Move p q -> isSmall (theHeaps p) = true \/ worthOf (theHeaps p) = 0%N ->
    let C := isSmall (theHeaps p) = true <-> worthOf (theHeaps p) <> 0%N in (C -> Win q) /\ (~ C -> Lose q)).
  { intros q (_ & a & L & ->). destruct (playableOfLegal p a L) as (n & M & P & ->).
    destruct (X n M) as ([D _] & [E _] & -> & ->), (Y n a M P) as (_ & F & G). cbv zeta. rewrite N.lxor_eq_0_iff.
    assert (worthOf (leftBy n a) <> nimValue n) by (intros J; apply D; exists a; auto).
    specialize (fun J => proj1 (smallSpec _) (E J a P)).
    pose proof (smallWorth (r n)). pose proof (smallWorth (leftBy n a)). clear X Y D T R.
    destruct (N.leb_spec (nimValue n) 1), (isSmall (r n)), (isSmall (leftBy n a)); cbn [andb] in *;
      intros J; split; intros C; solve [apply F; lia | apply G; lia]. }
  cbv zeta in *. split; intros C.
  - apply LoseByEveryMove; [|intros q M; apply (A q M); [destruct (isSmall _); lia | exact C]].
    assert (exists n, In n (theHeaps p) /\ (0 < nimValue n)%N) as (n & M & P).
    { destruct (N.eq_dec (worthOf (theHeaps p)) 0) as [E | E].
      - assert (F : isSmall (theHeaps p) = false) by (destruct (isSmall _); tauto). clear - F.
        induction (theHeaps p) as [|x l H]; [discriminate F|]. apply andb_false_elim in F as [F | F].
        + exists x. apply N.leb_gt in F. split; [left; trivial | lia].
        + destruct (H F) as (n & M & P). exists n. split; [right|]; trivial.
      - destruct (lowerAHeap (theHeaps p) 0%N) as (n & M & L); [lia|]. exists n. split; [trivial | lia]. }
    destruct (proj2 (proj1 (X n M)) _ P) as (a & L & _). eexists. apply (Y n a M L).
  - destruct (N.eq_dec (worthOf (theHeaps p)) 0) as [E | E].
    { destruct (overOrMove p) as [[_ K] | [q M]]; [exact (WinNow p K) | apply (WinByMove p q M), (A q M); auto]. }
    destruct (lowerAHeap (theHeaps p) 0%N) as (n & M & L); [lia|]. destruct (X n M) as ([_ D] & [_ F] & W & G).
    replace (N.lxor _ (nimValue n)) with (worthOf (r n)) in L by (rewrite W; byBits).
    rewrite G in C. specialize (fun a => Y n a M). destruct (isSmall (r n)).
    + destruct (N.leb_spec (nimValue n) 1); [tauto|].
      destruct (F (1 - worthOf (r n))%N) as (a & P & V & J); [lia | lia |]. apply smallSpec in J.
      apply (WinByMove p _ (proj1 (Y a P))), (Y a P). rewrite J. split; [lia | trivial].
    + destruct (D _ L) as (a & P & V). apply (WinByMove p _ (proj1 (Y a P))), (Y a P).
      rewrite andb_false_r. split; [discriminate | tauto].
Qed.

Lemma byValues {A : Prop} {l} : (forall n, ValueIsSound A n) -> (forall n a, MoveWorks A True n a) ->
  (forall n v, RepliesWork A True n v (l n v)) -> A -> forall m, Forall (fun n => 0 <= n) m ->
  (Lose (start m) <-> (AllSmall m <-> nimSum (map nimValue m) <> 0%N)) /\
  (Win (start m) <-> ~ (AllSmall m <-> nimSum (map nimValue m) <> 0%N)).
Proof.
  intros U W R H m F. rewrite Forall_forall in F. pose proof (everyHeap U W R H) as E.
  destruct (withHeapsSpec [] m) as (B & _ & C), (miserePlay (start m)) as [L V].
  { intros n P. apply E; trivial. }
  { intros x M. destruct (C x M) as [[] | [J%F K]]. split; [lia | intros n P; apply E, P]. }
  unfold LostInMisere in *. cbn [start theHeaps] in L, V. rewrite B, N.lxor_0_r, smallWith, andb_true_r in L, V.
  change (AllSmall m) with (Small m). rewrite smallSpec. fold (worthOf m). pose proof (proj1 neverBoth (start m)) as X.
  assert (D : let C := isSmall m = true <-> worthOf m <> 0%N in C \/ ~ C) by (cbv zeta; destruct (isSmall m); lia).
  cbv zeta in D. revert L V D X. generalize (isSmall m = true <-> worthOf m <> 0%N). clear. tauto.
Qed.

Ltac heapByHeap :=
  change AllSmall with Small; rewrite smallSpec;
  cbv beta iota delta [map isSmall forallb nimValue heapValue THE_OPENED];
  repeat match goal with E : _ = _ |- _ => rewrite ?E; clear E end; vm_compute; intuition congruence.
