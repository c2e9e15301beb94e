(* Appended to a script, for the examples that samples.rs writes. *)

Goal forall p q, Move p q <-> ending p = None /\ exists a, Legal p a /\ q = after p a.
Proof. reflexivity. Qed.

(* The actions that can be played, by their places in the list, with the positions that they leave. *)
Fixpoint SampleMoves (p : Position) (place : Z) (actions : list Action) : list (Z * Position) :=
  match ending p, actions with
  | None, a :: others =>
    (if decide (Legal p a) then [(place, after p a)] else []) ++ SampleMoves p (place + 1) others
  | _, _ => []
  end.

Definition SampleResult (p : Position) : Result :=
  match ending p with Some result => result | None => stuck p end.

