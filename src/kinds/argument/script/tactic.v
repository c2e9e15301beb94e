(* The tactic that closes each step, and before it the lemmas with which it may rewrite. *)

(*@ AllOf *)
Fixpoint AllOf {A} (C : A -> Prop) (l : list A) : Prop :=
  match l with [] => True | x :: m => C x /\ AllOf C m end.
Fixpoint AnyOf {A} (C : A -> Prop) (l : list A) : Prop :=
  match l with [] => False | x :: m => C x \/ AnyOf C m end.

Lemma allOfSpec {A C} {l : list A} : AllOf C l <-> forall x, In x l -> C x.
Proof. induction l as [|y l H]; cbn; [|rewrite H]; intuition (subst; auto). Qed.

Lemma anyOfSpec {A C} {l : list A} : AnyOf C l -> exists x, In x l /\ C x.
Proof. induction l as [|y l H]; cbn; firstorder. Qed.

Ltac byDivisors := fail.

(*@ inDivisors *)
Lemma inDivisors d x : In d (divisorsOf x) <-> 1 <= x /\ 1 <= d /\ x mod d = 0.
Proof.
  unfold divisorsOf, smallDivisors, forEach. rewrite in_flat_map.
  setoid_rewrite filter_In. setoid_rewrite inFromTo. setoid_rewrite Z.eqb_eq. split.
  - intros (e & (B & R) & M). assert (0 < x) by (apply Z.sqrt_pos; lia).
    pose proof (cofactor e x). destruct (e * e =? x); cbn [In] in M; intuition (subst; lia).
  - intros (X & D & R). pose proof R as E. apply Z.mod_divide in E as [c ->]; [|lia].
    assert (1 <= c) by nia. destruct (Z.le_gt_cases d c).
    + exists d. split; [|destruct (_ =? _); left; reflexivity].
      repeat split; trivial. apply Z.sqrt_le_square; nia.
    + exists c. rewrite (Z.mul_comm c d), Z.mod_mul, Z.div_mul by lia.
      split; [repeat split; trivial; apply Z.sqrt_le_square; nia|].
      destruct (Z.eqb_spec (c * c) (d * c)); [nia | right; left; reflexivity].
Qed.
Ltac byDivisors ::= match goal with |- context [In ?d (divisorsOf ?x)] => rewrite (inDivisors d x) end.

(*@ the tactic *)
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
  cbv beta iota delta [THE_NAMES
    AllOf AnyOf fst snd Legal after ending stuck start otherPlayer noResult endsIn absOf itemAt withItem copiesOf];
  repeat simplification;
  repeat match goal with |- ?G => innermost G naming end;
  repeat match goal with H : _ |- _ => clear H end;
  intros; lazymatch goal with |- ?G => apply (notNot G ltac:(findDecision)); intro end;
  Zify.zify; caseByCase.

Ltac evaluation :=
  cbv beta delta [THE_OPENED absOf];
  repeat match goal with E : _ = _ |- _ => rewrite ?E; clear E end;
  match goal with |- ?G => apply (@decideSpec G ltac:(findDecision)) end; vm_compute; reflexivity.
