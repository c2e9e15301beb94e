(* What every statement says about games. The rules of one game go between the parts. *)

(*@ imports *)
(* Rocq 9 calls the library Stdlib, a name that Coq 8 does not know. *)
Set Warnings "-deprecated-from-Coq".
From Coq Require Import Bool List ZArith Lia.
Import ListNotations.
Local Open Scope Z_scope.
Unset Lia Cache.
Unset Nia Cache.

(*@ results *)
(** How a game can end. "Next" is the player who would move now. *)
Inductive Result := nextWins | previousWins | noWinner.
Definition noResult : option Result := None.
Definition endsIn (r : Result) : option Result := Some r.

Inductive Player := first | second.
Definition otherPlayer (x : Player) : Player :=
  match x with first => second | second => first end.

(*@ play *)
(** One move leads from p to q. *)
Definition Move (p q : Position) : Prop :=
  ending p = noResult /\ exists a, Legal p a /\ q = after p a.

(** The game is over at p, with the result r. *)
Definition Over (p : Position) (r : Result) : Prop :=
  ending p = endsIn r \/ (ending p = noResult /\ (forall a, ~ Legal p a) /\ r = stuck p).

(** Win: the player to move can force a win. Lose: the other player can. A draw is neither. *)
Inductive Win : Position -> Prop :=
  | WinNow p : Over p nextWins -> Win p
  | WinByMove p q : Move p q -> Lose q -> Win p
with Lose : Position -> Prop :=
  | LoseNow p : Over p previousWins -> Lose p
  | LoseByEveryMove p : (exists q, Move p q) -> (forall q, Move p q -> Win q) -> Lose p.

(*@ exclusive *)
Theorem win_lose_exclusive : forall p, ~ (Win p /\ Lose p).
Proof. intros p [W L]. exact (proj1 neverBoth p W L). Qed.

(*@ assumptions *)
(** The last theorem rests on all the others about this game, so it answers for them. *)
Print Assumptions win_lose_exclusive.
Print Assumptions claims_hold.
