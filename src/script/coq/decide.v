(* Conditions that can be computed. They join the statement only if the rules need an "if". *)

(*@ decide *)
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
