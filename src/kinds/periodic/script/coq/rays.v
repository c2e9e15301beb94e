(* How an expression behaves along the sizes x + period * t, for all t at once. *)

(*@ rays *)
(** To evaluate an expression for every t >= 0 at once, each of its parts gets an answer that carries
    its own proof: a constant, a line, or a truth value. [None] gives up. *)
Record Answer {A} (P : A -> Z -> Prop) := answerWith {
  answerOf : option A;
  answerSpec : forall v, answerOf = Some v -> forall t, 0 <= t -> P v t
}.
Arguments answerWith {A P}.
Arguments answerOf {A P}.
Arguments answerSpec {A P}.

Definition Constant {A} (f : Z -> A) := Answer (fun v t => f t = v).
Definition Line (f : Z -> Z) := Answer (fun v t => f t = fst v + snd v * t).
Definition Truth (P : Z -> Prop) := Answer (fun b t => b = true <-> P t).

Definition giveUp {A P} : @Answer A P.
  refine (answerWith None _). abstract discriminate.
Defined.
Definition answerIs {A} {P : A -> Z -> Prop} v (H : forall t, 0 <= t -> P v t) : Answer P.
  refine (answerWith (Some v) _). abstract (intros w [= <-]; exact H).
Defined.
Definition andThen {A B P Q} (x : @Answer A P)
    (k : forall v, (forall t, 0 <= t -> P v t) -> @Answer B Q) : Answer Q :=
  match answerOf x as o return (forall v, o = Some v -> _) -> _ with
  | Some v => fun H => k v (H v eq_refl)
  | None => fun _ => giveUp
  end (answerSpec x).
Definition provided {A P} (b : bool) (k : b = true -> @Answer A P) : Answer P :=
  (if b return (b = true -> _) -> _ then fun k => k eq_refl else fun _ => giveUp) k.
Definition orElse {A P} (x : @Answer A P) (y : unit -> Answer P) : Answer P :=
  if answerOf x then x else y tt.

(* Gives the answer v, and proves it from the earlier answers at the same t. *)
Tactic Notation "answerBy" uconstr(v) tactic3(k) :=
  refine (answerIs v _);
  abstract (
    let t := fresh in let T := fresh in intros t T;
    repeat match goal with H : forall u : Z, 0 <= u -> _ |- _ => specialize (H t T) end;
    cbn [fst snd] in *; k).

Definition constantFixed {A} (v : A) : Constant (fun _ => v).
  answerBy v reflexivity.
Defined.
Definition constantApply {A B} (f : Z -> A -> B) x :
  Constant f -> Constant x -> Constant (fun t => f t (x t)).
  intros F X. apply (andThen F); intros g G. apply (andThen X); intros v V.
  answerBy (g v) congruence.
Defined.
Definition constantOfLine f : Line f -> Constant f.
  intros F. apply (andThen F); intros [a s] A. apply (provided (s =? 0)); intros E.
  answerBy a (apply Z.eqb_eq in E; subst s; lia).
Defined.
Definition constantForEach {A} l (f : Z -> Z -> list A) :
  Constant l -> (forall x, Constant (fun t => f t x)) -> Constant (fun t => forEach (l t) (f t)).
  intros L F. apply (andThen L); intros v V.
  assert (W : Constant (fun t => forEach v (f t))).
  { clear V. induction v as [|x v R]; [exact (constantFixed [])|].
    exact (constantApply _ _ (constantApply _ _ (constantFixed (@app A)) (F x)) R). }
  apply (andThen W); intros w E. answerBy w congruence.
Defined.

(** Serves for "if" in a constant and in a line. Only the branch that is taken is looked at. *)
Definition answerIf {A B} (R : B -> A -> Z -> Prop) P (d : forall t, Decide (P t)) f g :
  Truth P -> (unit -> Answer (fun v t => R (f t) v t)) -> (unit -> Answer (fun v t => R (g t) v t)) ->
  Answer (fun v t => R (if @decide _ (d t) then f t else g t) v t).
  intros C F G. apply (andThen C); intros [] H; [apply (andThen (F tt)) | apply (andThen (G tt))];
    intros v V; answerBy v (destruct (d _) as [[] D]; cbn; intuition congruence).
Defined.
Definition constantIf {A} := @answerIf A A (fun x v _ => x = v).
Definition lineIf := answerIf (fun x v t => x = fst v + snd v * t).

Definition lineOfConstant f : Constant f -> Line f.
  intros F. apply (andThen F); intros a A. answerBy (a, 0) lia.
Defined.
Definition lineItself : Line (fun t => t).
  answerBy (0, 1) lia.
Defined.
Definition lineNegate f : Line f -> Line (fun t => - f t).
  intros F. apply (andThen F); intros [a s] A. answerBy (- a, - s) lia.
Defined.

Tactic Notation "bothLines" ident(a) ident(s) ident(b) ident(u) :=
  let F := fresh in let G := fresh in
  intros F G; apply (andThen F); intros [a s] ?; apply (andThen G); intros [b u] ?.

Definition lineAdd f g : Line f -> Line g -> Line (fun t => f t + g t).
  bothLines a s b u. answerBy (a + b, s + u) lia.
Defined.
Definition lineSubtract f g : Line f -> Line g -> Line (fun t => f t - g t).
  bothLines a s b u. answerBy (a - b, s - u) lia.
Defined.
Lemma productOfLines a s b u t : s * u =? 0 = true ->
  (a + s * t) * (b + u * t) = a * b + (a * u + s * b) * t.
Proof. intros [-> | ->] % Z.eqb_eq % Z.mul_eq_0; ring. Qed.
Definition lineMultiply f g : Line f -> Line g -> Line (fun t => f t * g t).
  bothLines a s b u. apply (provided (s * u =? 0)); intros E.
  answerBy (a * b, a * u + s * b) (rewrite <- productOfLines by exact E; congruence).
Defined.
Lemma remainderOfLine a s b t : s mod b =? 0 = true -> (a + s * t) mod b = a mod b + 0 * t.
Proof.
  intros E % Z.eqb_eq. rewrite Zplus_mod, Zmult_mod, E, Z.mul_0_l, Zmod_0_l, !Z.add_0_r. apply Zmod_mod.
Qed.
Definition lineRemainder f g : Line f -> Constant g -> Line (fun t => f t mod g t).
  intros F G. apply (andThen F); intros [a s] A. apply (andThen G); intros b B.
  apply (provided (s mod b =? 0)); intros E.
  answerBy (a mod b, 0) (rewrite A, B; apply remainderOfLine, E).
Defined.
Lemma quotientOfLine a s b t : s mod b =? 0 = true -> (a + s * t) / b = a / b + s / b * t.
Proof.
  intros E % Z.eqb_eq. destruct (Z.eq_dec b 0) as [-> | N]; [rewrite !Zdiv_0_r; reflexivity|].
  rewrite <- Z.div_add by exact N. apply Z.div_exact in E; [|exact N]. f_equal. rewrite E at 1. ring.
Qed.
Definition lineQuotient f g : Line f -> Constant g -> Line (fun t => f t / g t).
  intros F G. apply (andThen F); intros [a s] A. apply (andThen G); intros b B.
  apply (provided (s mod b =? 0)); intros E.
  answerBy (a / b, s / b) (rewrite A, B; apply quotientOfLine, E).
Defined.

Definition truthAtMost f g : Line f -> Line g -> Truth (fun t => f t <= g t).
  bothLines a s b u. apply (provided (if a <=? b then s <=? u else u <=? s)); intros E.
  answerBy (a <=? b) (destruct (Z.leb_spec a b); apply Z.leb_le in E; split; (nia || discriminate)).
Defined.
Definition lineMin f g : Line f -> Line g -> Line (fun t => Z.min (f t) (g t)).
  intros F G. apply (andThen (truthAtMost f g F G)); intros [] H; [apply (andThen F) | apply (andThen G)];
    intros v V; answerBy v (rewrite <- V; clear V; lia).
Defined.
Definition lineMax f g : Line f -> Line g -> Line (fun t => Z.max (f t) (g t)).
  intros F G. apply (andThen (lineSubtract _ _ (lineAdd f g F G) (lineMin f g F G))); intros v V.
  answerBy v lia.
Defined.

Definition truthFixed P : Decide P -> Truth (fun _ => P).
  intros D. answerBy (decide P) (apply decideSpec).
Defined.
Definition truthOfTest {A} (P : A -> Prop) x :
  (forall v, Decide (P v)) -> Constant x -> Truth (fun t => P (x t)).
  intros D X. apply (andThen X); intros v V. answerBy (@decide _ (D v)) (rewrite V; apply decideSpec).
Defined.
Definition truthOfRelation (P : Z -> Z -> Prop) x y :
  (forall v w, Decide (P v w)) -> Constant x -> Constant y -> Truth (fun t => P (x t) (y t)).
  intros D X Y. apply (andThen X); intros v V. apply (andThen (truthOfTest _ y (D v) Y)); intros b B.
  answerBy b (rewrite V; exact B).
Defined.
Definition truthNot P : Truth P -> Truth (fun t => ~ P t).
  intros X. apply (andThen X); intros b B. answerBy (negb b) (destruct b; cbn; intuition congruence).
Defined.
Definition truthAnd P Q : Truth P -> (unit -> Truth Q) -> Truth (fun t => P t /\ Q t).
  intros X Y. apply orElse; [|intros _].
  - apply (andThen X); intros [] A; [apply (andThen (Y tt)); intros b B; answerBy b tauto|].
    answerBy false (intuition congruence).
  - apply (andThen (Y tt)); intros [] B; [exact giveUp|]. answerBy false (intuition congruence).
Defined.
Definition truthOr P Q : Truth P -> (unit -> Truth Q) -> Truth (fun t => P t \/ Q t).
  intros X Y. apply (andThen X); intros [] A; [answerBy true tauto|].
  apply (andThen (Y tt)); intros b B. answerBy b (intuition congruence).
Defined.

Ltac sameTruthAs X := let b := fresh in let B := fresh in
  apply (andThen X); intros b B; answerBy b (rewrite B; clear; lia).

Definition truthAtLeast f g : Line f -> Line g -> Truth (fun t => f t >= g t).
  intros F G. sameTruthAs (truthAtMost g f G F).
Defined.
Definition truthLess f g : Line f -> Line g -> Truth (fun t => f t < g t).
  intros F G. sameTruthAs (truthNot _ (truthAtMost g f G F)).
Defined.
Definition truthGreater f g : Line f -> Line g -> Truth (fun t => f t > g t).
  intros F G. sameTruthAs (truthLess g f G F).
Defined.
Definition truthEqual f g : Line f -> Line g -> Truth (fun t => f t = g t).
  intros F G. sameTruthAs (truthAnd _ _ (truthAtMost f g F G) (fun _ => truthAtMost g f G F)).
Defined.

(** An empty range holds nothing, even for a line that has yet to pass its ends. *)
Definition truthBetween a f b :
  Truth (fun t => a <= f t /\ f t <= b) -> Truth (fun t => a <= f t /\ f t <= b).
  intros X. apply (orElse X); intros _. apply (provided (b <? a)); intros E.
  answerBy false (apply Z.ltb_lt in E; split; [discriminate | lia]).
Defined.

Lemma lineMisses a s l t : 0 <= t ->
  forallb (fun x => if 0 <? s then x <? a else a <? x) l = true -> ~ In (a + s * t) l.
Proof.
  intros T H E. apply (proj1 (forallb_forall _ _) H) in E.
  destruct (Z.ltb_spec 0 s); apply Z.ltb_lt in E; nia.
Qed.
Definition truthIn f l : Line f -> Constant l -> Truth (fun t => In (f t) (l t)).
  intros F L. apply (andThen L); intros v V. apply orElse; [|intros _].
  - apply (andThen (constantOfLine f F)); intros a A.
    answerBy (decide (In a v)) (rewrite A, V; apply decideSpec).
  - apply (andThen F); intros [a s] A.
    apply (provided (forallb (fun x => if 0 <? s then x <? a else a <? x) v)); intros E.
    answerBy false (rewrite A, V; split; [discriminate | intros K % lineMisses; easy]).
Defined.

(** Follows the shape of an expression. *)
Ltac followRay :=
  intros; cbv beta;
  lazymatch goal with
  | |- Decide _ => findDecision
  | |- Truth (fun _ => ?P) => apply (truthFixed P)
  | |- Truth (fun t => @?a t <= @?f t /\ @?g t <= @?b t) =>
    try (constr_eq f g;
         lazymatch constr:((a, b)) with (fun _ => ?x, fun _ => ?y) => apply (truthBetween x f y) end);
    apply (truthAnd (fun t => a t <= f t) (fun t => g t <= b t))
  | |- Truth (fun t => @?P t /\ @?Q t) => apply (truthAnd P Q)
  | |- Truth (fun t => @?P t \/ @?Q t) => apply (truthOr P Q)
  | |- Truth (fun t => ~ @?P t) => apply (truthNot P)
  | |- Truth (fun t => @?f t <= @?g t) => apply (truthAtMost f g)
  | |- Truth (fun t => @?f t < @?g t) => apply (truthLess f g)
  | |- Truth (fun t => @?f t >= @?g t) => apply (truthAtLeast f g)
  | |- Truth (fun t => @?f t > @?g t) => apply (truthGreater f g)
  | |- Truth (fun t => @?f t = @?g t) => apply (truthEqual f g)
  | |- Truth (fun t => In (@?f t) (@?l t)) => apply (truthIn f l)
  | |- Truth (fun t => ?P (@?x t) (@?y t)) => apply (truthOfRelation P x y)
  | |- Truth (fun t => ?P (@?x t)) => apply (truthOfTest P x)
  | |- Line (fun _ => ?v) => exact (lineOfConstant _ (constantFixed v))
  | |- Line (fun t => t) => exact lineItself
  | |- Line (fun t => - @?f t) => apply (lineNegate f)
  | |- Line (fun t => @?f t + @?g t) => apply (lineAdd f g)
  | |- Line (fun t => @?f t - @?g t) => apply (lineSubtract f g)
  | |- Line (fun t => @?f t * @?g t) => apply (lineMultiply f g)
  | |- Line (fun t => @?f t mod @?g t) => apply (lineRemainder f g)
  | |- Line (fun t => @?f t / @?g t) => apply (lineQuotient f g)
  | |- Line (fun t => Z.min (@?f t) (@?g t)) => apply (lineMin f g)
  | |- Line (fun t => Z.max (@?f t) (@?g t)) => apply (lineMax f g)
  | |- Line (fun t => if @decide (@?P t) (@?d t) then @?f t else @?g t) =>
    apply (lineIf P d f g); [|intros _; change (Line f) | intros _; change (Line g)]
  | |- Line (fun t => ?f ?x) => apply lineOfConstant, (constantApply (fun t : Z => f) (fun t : Z => x))
  | |- Constant (fun _ => ?v) => exact (constantFixed v)
  | |- @Constant Z ?f => apply (constantOfLine f)
  | |- Constant (fun t => if @decide (@?P t) (@?d t) then @?f t else @?g t) =>
    apply (constantIf P d f g); [|intros _; change (Constant f) | intros _; change (Constant g)]
  | |- Constant (fun t => forEach (@?l t) (@?f t)) => apply (constantForEach l f)
  | |- Constant (fun t => ?f ?x) => apply (constantApply (fun t : Z => f) (fun t : Z => x))
  end; [> followRay ..].

Definition isAnswered {A P} (x : @Answer A P) : bool := if answerOf x then true else false.

Lemma constantSpec {A} (f : Z -> A) (x : Constant f) t : isAnswered x = true -> 0 <= t -> f t = f 0.
Proof. destruct x as [[v|] H]; [|discriminate]. intros _ T. rewrite !(H v) by easy. reflexivity. Qed.

Lemma truthSpec P (x : Truth P) t : isAnswered x = true -> 0 <= t -> P t <-> P 0.
Proof. destruct x as [[v|] H]; [|discriminate]. intros _ T. rewrite <- !(H v) by easy. reflexivity. Qed.
