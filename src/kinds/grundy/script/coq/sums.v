(* The Sprague-Grundy theorem for lists of heaps. The script first says what a move does to one
   heap: [Playable], [leftBy], [onHeap] and [mostParts]. The table needs [windowEnd]. *)

(*@ lemmas *)
Transparent Legal after ending stuck start.

Definition theRest p n l : Position := {| theHeaps := withHeaps (withoutHeap n (theHeaps p)) l |}.

Lemma playableOfLegal p a : Legal p a ->
  exists n, In n (theHeaps p) /\ Playable n a /\ after p a = theRest p n (leftBy n a).
Proof. destruct a; intros [H K]; eexists; (split; [exact H | split; [exact K | reflexivity]]). Qed.

Lemma legalOfPlayable p n a : In n (theHeaps p) -> Playable n a ->
  Legal p (onHeap n a) /\ after p (onHeap n a) = theRest p n (leftBy n a) /\
  leftBy n (onHeap n a) = leftBy n a.
Proof. destruct a; intros H K; (split; [exact (conj H K) | split; reflexivity]). Qed.

Lemma fewParts n a : (length (leftBy n a) <= mostParts)%nat.
Proof. destruct a; apply Nat.leb_le; reflexivity. Qed.

Definition worthOf (l : list Z) : N := nimSum (map nimValue l).

Lemma worthCons x l : worthOf (x :: l) = N.lxor (nimValue x) (worthOf l).
Proof. reflexivity. Qed.

Lemma valueOfNothing : nimValue 0 = 0%N.
Proof. vm_compute. reflexivity. Qed.

(** Some move on a heap of n leaves heaps with the nim-sum v. *)
Definition Attains n v : Prop := exists a, Playable n a /\ worthOf (leftBy n a) = v.
Definition Shrinks n : Prop := forall a x, Playable n a -> In x (leftBy n a) -> 0 <= x < n.

(** m is the least number that is not in P. *)
Definition IsMex (P : N -> Prop) (m : N) : Prop := ~ P m /\ forall v, (v < m)%N -> P v.

(** All that the theorem asks of one heap. *)
Definition RightAt n : Prop := Shrinks n /\ IsMex (Attains n) (nimValue n).

Lemma mexSame (P Q : N -> Prop) m : (forall v, P v <-> Q v) -> IsMex P m -> IsMex Q m.
Proof. intros E [A B]. split; [rewrite <- E; exact A | intros v L; apply E, B, L]. Qed.

Ltac byBits := apply N.bits_inj; intro; rewrite ?N.lxor_spec, ?N.bits_0;
  repeat destruct (N.testbit _ _); reflexivity.

(** Whatever is below a nim-sum can be had by lowering one of its terms. *)
Lemma lowerOne s : forall a b v, s = N.lxor a b -> (v < s -> N.lxor v b < a \/ N.lxor v a < b)%N.
Proof.
  assert (D : forall x y,
    N.lxor x y = (2 * N.lxor (N.div2 x) (N.div2 y) + N.b2n (xorb (N.odd x) (N.odd y)))%N).
  { intros x y. rewrite !N.div2_spec, <- N.shiftr_lxor, <- !N.bit0_odd, <- N.lxor_spec.
    rewrite N.bit0_odd, <- N.div2_spec. apply N.div2_odd. }
  induction s as [s H] using (well_founded_ind N.lt_wf_0). intros a b v E L.
  specialize (H (N.lxor (N.div2 a) (N.div2 b))). rewrite D in E. rewrite (D v a), (D v b).
  generalize (N.div2_odd a) (N.div2_odd b) (N.div2_odd v). revert H E.
  generalize (N.div2 a) (N.div2 b) (N.div2 v). intros x y z H E.
  specialize (fun K => H K x y z eq_refl).
  assert (K : z = N.lxor x y -> N.lxor z y = x /\ N.lxor z x = y) by (intros ->; split; byBits).
  clear D. destruct (N.odd a), (N.odd b), (N.odd v); cbn [xorb N.b2n] in *; lia.
Qed.

Lemma lowerAHeap l : forall v, (v < worthOf l)%N ->
  exists x, In x l /\ (N.lxor (N.lxor v (worthOf l)) (nimValue x) < nimValue x)%N.
Proof.
  induction l as [|x l H]; intros v L; [destruct (N.nlt_0_r _ L)|]. rewrite worthCons in *.
  destruct (lowerOne _ _ _ v eq_refl L) as [K | K].
  - exists x. split; [left; reflexivity|]. eapply N.le_lt_trans; [apply N.eq_le_incl | exact K].
    byBits.
  - destruct (H _ K) as (y & M & J). exists y. rewrite <- N.lxor_assoc. split; [right|]; assumption.
Qed.

(** Play ends, since a heap outweighs all that a move can leave of it. *)
Definition heapWeight (x : Z) : nat := S mostParts ^ Z.to_nat x.
Fixpoint weightOf l : nat := match l with [] => 0 | x :: m => heapWeight x + weightOf m end.

Lemma withHeapSpec x l : worthOf (withHeap x l) = worthOf (x :: l) /\
  weightOf (withHeap x l) = weightOf (x :: l) /\ incl (withHeap x l) (x :: l).
Proof.
  induction l as [|y l (A & B & C)]; cbn [withHeap]; [|destruct (x <? y)]; auto using incl_refl.
  rewrite worthCons, A, !worthCons. cbn [weightOf] in *. split; [byBits | split; [lia|]].
  intros z [K | K]; [|apply C in K]; cbn [In] in *; tauto.
Qed.

Lemma withHeapsSpec l m : worthOf (withHeaps l m) = N.lxor (worthOf m) (worthOf l) /\
  (weightOf (withHeaps l m) <= weightOf m + weightOf l)%nat /\
  forall x, In x (withHeaps l m) -> In x l \/ In x m /\ x <> 0.
Proof.
  induction m as [|y m (A & B & C)]; [cbn; auto|].
  change (withHeaps l (y :: m)) with (if y =? 0 then withHeaps l m else withHeap y (withHeaps l m)).
  destruct (withHeapSpec y (withHeaps l m)) as (D & E & F). rewrite worthCons in *.
  cbn [weightOf In] in *. destruct (Z.eqb_spec y 0) as [-> | K].
  - rewrite valueOfNothing. split; [exact A | split; [lia|]]. intros x M. apply C in M. tauto.
  - rewrite D, A. split; [byBits | split; [lia|]]. intros x M.
    destruct (F x M) as [<- | J]; [|apply C in J]; tauto.
Qed.

Lemma withoutHeapSpec x l : In x l -> worthOf l = worthOf (x :: withoutHeap x l) /\
  weightOf l = weightOf (x :: withoutHeap x l) /\ incl (withoutHeap x l) l.
Proof.
  induction l as [|y l H]; [intros []|]. intros M. cbn [withoutHeap].
  destruct (Z.eqb_spec x y) as [-> | K]; [auto using incl_tl, incl_refl|].
  destruct H as (A & B & C); [destruct M; congruence|].
  rewrite worthCons, A, !worthCons. cbn [weightOf] in *. split; [byBits | split; [lia|]].
  intros z [J | J]; [left | right]; auto.
Qed.

Lemma partsAreLighter n a : 0 < n -> Shrinks n -> Playable n a ->
  (weightOf (leftBy n a) < heapWeight n)%nat.
Proof.
  intros P K L. specialize (fun x => K a x L). pose proof (fewParts n a) as F.
  assert (B : (weightOf (leftBy n a) <= length (leftBy n a) * heapWeight (n - 1))%nat).
  { clear F. induction (leftBy n a) as [|x l H]; [apply le_n|].
    apply Nat.add_le_mono; [|apply H; intros y M; apply K; right; exact M].
    specialize (K x (or_introl eq_refl)). apply Nat.pow_le_mono_r; lia. }
  unfold heapWeight in *. replace (Z.to_nat n) with (S (Z.to_nat (n - 1))) by lia.
  rewrite Nat.pow_succ_r'. eapply Nat.le_lt_trans; [exact B|].
  apply Nat.mul_lt_mono_pos_r; [apply Nat.neq_0_lt_0, Nat.pow_nonzero|]; lia.
Qed.

Definition AllRight l : Prop := forall x, In x l -> 0 < x /\ forall n, 0 < n <= x -> RightAt n.

Lemma afterAMove p n a : AllRight (theHeaps p) -> In n (theHeaps p) -> Playable n a ->
  let l := theHeaps (theRest p n (leftBy n a)) in
  AllRight l /\ (weightOf l < weightOf (theHeaps p))%nat /\
  worthOf l = N.lxor (N.lxor (worthOf (theHeaps p)) (nimValue n)) (worthOf (leftBy n a)).
Proof.
  intros R M L. destruct (R n M) as [P Q], (Q n) as [K _]; [lia|]. cbn [theRest theHeaps].
  destruct (withoutHeapSpec _ _ M) as (-> & -> & C).
  destruct (withHeapsSpec (withoutHeap n (theHeaps p)) (leftBy n a)) as (-> & E & F).
  pose proof (partsAreLighter n a P K L). rewrite worthCons. cbn [weightOf].
  split; [|split; [lia | byBits]]. intros x J. destruct (F x J) as [G | [G T]]; [apply R, C, G|].
  apply (K a x L) in G. split; [|intros; apply Q]; lia.
Qed.

(*@ theorem *)
Theorem spragueGrundy p : AllRight (theHeaps p) ->
  (worthOf (theHeaps p) = 0%N -> Lose p) /\ (worthOf (theHeaps p) <> 0%N -> Win p).
Proof.
  induction p as [p H] using (well_founded_ind (well_founded_ltof _ (fun p => weightOf (theHeaps p)))).
  intros R. assert (X : forall n, In n (theHeaps p) -> IsMex (Attains n) (nimValue n)).
  { intros n M. destruct (R n M) as [P Q]. apply Q. lia. }
  split; intros W.
  - destruct (overOrMove p) as [[_ K] | K]; [exact (LoseNow p K) | apply (LoseByEveryMove p K)].
    intros q (_ & a & L & ->). destruct (playableOfLegal p a L) as (n & M & P & ->).
    destruct (afterAMove p n a R M P) as (A & B & C). apply (H _ B A).
    rewrite C, W, N.lxor_0_l. intros E. apply N.lxor_eq in E. apply (X n M). exists a. auto.
  - destruct (lowerAHeap (theHeaps p) 0%N) as (n & M & L); [lia|].
    destruct (proj2 (X n M) _ L) as (a & P & V), (legalOfPlayable p n a M P) as (D & E & _).
    destruct (afterAMove p n a R M P) as (A & B & C).
    apply (WinByMove p (theRest p n (leftBy n a))); [split; [reflexivity | eauto]|].
    apply (H _ B A). rewrite C, V. byBits.
Qed.

Theorem byNimSum l : (forall x n, In x l -> 0 <= x /\ (0 < n <= x -> RightAt n)) ->
  (Lose (start l) <-> nimSum (map nimValue l) = 0%N) /\
  (Win (start l) <-> nimSum (map nimValue l) <> 0%N).
Proof.
  intros H. destruct (withHeapsSpec [] l) as (A & _ & C), (spragueGrundy (start l)) as [L W].
  { intros x M. destruct (C x M) as [[] | [J K]].
    split; [destruct (H x 0 J); lia | intros n; apply (H x n J)]. }
  cbn [start theHeaps] in L, W. rewrite A, N.lxor_0_r in L, W. fold (worthOf l).
  pose proof (proj1 neverBoth (start l)). destruct (N.eq_dec (worthOf l) 0); tauto.
Qed.

(*@ table *)
From Coq Require FSets.FMapPositive.
Module BySize := FMapPositive.PositiveMap.

(** The values in the window, in a tree, which is quicker to read than the list. *)
Definition valueTree : BySize.t N :=
  fold_right (fun n t => match n with Zpos k => BySize.add k (nimValue n) t | _ => t end)
    (BySize.empty _) (fromTo 1 (windowEnd - 1)).

Definition valueIn (t : BySize.t N) (n : Z) : N :=
  match match n with Zpos k => BySize.find k t | _ => None end with
  | Some v => v
  | None => nimValue n
  end.

Lemma valueInTree n : valueIn valueTree n = nimValue n.
Proof.
  unfold valueIn, valueTree. destruct n as [|k|k]; [reflexivity | | reflexivity].
  induction (fromTo 1 (windowEnd - 1)) as [|x l H]; cbn [fold_right].
  - rewrite BySize.gempty. reflexivity.
  - destruct x as [|j|j]; [exact H | | exact H].
    destruct (Pos.eq_dec k j) as [-> | K]; [rewrite BySize.gss | rewrite BySize.gso]; auto.
Qed.

Definition isMex (l : list N) (m : N) : bool :=
  negb (existsb (N.eqb m) l) &&
  forallb (fun v => existsb (N.eqb (Z.to_N v)) l) (fromTo 0 (Z.of_N m - 1)).

Lemma isMexSpec l m : isMex l m = true -> IsMex (fun v => In v l) m.
Proof.
  assert (E : forall v, existsb (N.eqb v) l = true <-> In v l).
  { intros v. rewrite existsb_exists. setoid_rewrite N.eqb_eq. firstorder congruence. }
  unfold isMex, IsMex. rewrite andb_true_iff, negb_true_iff, forallb_forall, <- E.
  intros [-> H]. split; [discriminate|]. intros v L. rewrite <- E, <- (N2Z.id v).
  apply H, inFromTo. lia.
Qed.

(*@ window *)
Lemma windowIsRight : (let t := valueTree in forallb (heapIsRight t) (fromTo 1 (windowEnd - 1))) = true.
Proof. vm_cast_no_check (eq_refl true). Qed.

Lemma heapInWindow n : 0 < n < windowEnd -> heapIsRight valueTree n = true.
Proof. intros H. apply (proj1 (forallb_forall _ _) windowIsRight), inFromTo. lia. Qed.

(*@ starts *)
Theorem everyStart l : Forall (fun n => THE_SCOPE) l ->
  (Lose (start l) <-> nimSum (map nimValue l) = 0%N) /\
  (Win (start l) <-> nimSum (map nimValue l) <> 0%N).
Proof.
  rewrite Forall_forall. intros H. apply byNimSum. intros x n M. apply H in M.
  split; [|intros K; apply everyHeapIsRight; unfold windowEnd]; lia.
Qed.

Ltac startByNimSum r :=
  apply everyStart; [repeat (apply Forall_cons; [lia|]); apply Forall_nil | vm_compute; congruence].
