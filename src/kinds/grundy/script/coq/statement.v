(* What the theorems about heaps are stated with. The script lists [listedValues] first, and fills
   in the words in capitals. *)

(*@ periodic *)
(** The nim value of a heap: as listed, and from THE_PREPERIOD on with period THE_PERIOD. *)
Definition nimValue (n : Z) : N :=
  nth (Z.to_nat (if n <? THE_PREPERIOD then n else THE_PREPERIOD + (n - THE_PREPERIOD) mod THE_PERIOD)) listedValues 0%N.

(*@ bounded *)
(** The nim value of a heap, as listed. Nothing is claimed of larger heaps. *)
Definition nimValue (n : Z) : N := nth (Z.to_nat n) listedValues 0%N.

(*@ sum *)
(** The sum in binary without carries. *)
Definition nimSum (l : list N) : N := fold_right N.lxor 0%N l.
