(* The functions of the rules language. A script holds only those that it calls. *)

(*@ countUp *)
Fixpoint countUp (a : Z) (c : nat) : list Z :=
  match c with O => [] | S d => a :: countUp (a + 1) d end.

(*@ fromTo *)
(** a, a + 1, ..., b. *)
Definition fromTo (a b : Z) : list Z := countUp a (Z.to_nat (b - a + 1)).

(*@ forEach *)
(** The lists that f gives for the members of l, joined. *)
Definition forEach {A} (l : list Z) (f : Z -> list A) : list A := flat_map f l.

(*@ itemAt *)
(** Items are counted from 0. *)
Definition itemAt (l : list Z) (i : Z) : Z := nth (Z.to_nat i) l 0.

(*@ withItem *)
(** The list l, with v in place of item i. *)
Definition withItem (l : list Z) (i v : Z) : list Z :=
  firstn (Z.to_nat i) l ++ v :: skipn (S (Z.to_nat i)) l.

(*@ copiesOf *)
Definition copiesOf (v c : Z) : list Z := List.repeat v (Z.to_nat c).

(*@ toPower *)
(** x ^ e, by repeated squaring. *)
Definition toPower (x e : Z) : Z := match e with Zpos d => Pos.iter_op Z.mul d x | _ => 1 end.

(*@ absOf *)
Definition absOf (x : Z) : Z := Z.max x (- x).

(*@ squareRoot *)
(** Rounded down. *)
Definition squareRoot (x : Z) : Z := Z.sqrt x.

(*@ gcdOf *)
Definition gcdOf (x y : Z) : Z := Z.gcd x y.

(*@ xorOf *)
Definition xorOf (x y : Z) : Z := Z.lxor x y.

(*@ xorOfList *)
Definition xorOfList (l : list Z) : Z := fold_left xorOf l 0.

(*@ leastOf *)
Definition leastOf (l : list Z) : Z := fold_left Z.min l (hd 0 l).

(*@ greatestOf *)
Definition greatestOf (l : list Z) : Z := fold_left Z.max l (hd 0 l).

(*@ sumOf *)
Definition sumOf (l : list Z) : Z := fold_left Z.add l 0.

(*@ sizeOfList *)
Definition sizeOfList (l : list Z) : Z := Zlength l.

(*@ smallDivisors *)
(** The positive divisors of x up to its square root. *)
Definition smallDivisors (x : Z) : list Z := filter (fun d => x mod d =? 0) (fromTo 1 (Z.sqrt x)).

(*@ divisorsOf *)
(** Each positive divisor once; none for 0. *)
Definition divisorsOf (x : Z) : list Z :=
  forEach (smallDivisors x) (fun d => if d * d =? x then [d] else [d; x / d]).

(*@ bitsOf *)
(** The number of binary digits. A recursion that halves x at each step needs no more steps. *)
Definition bitsOf (x : Z) : nat := S (Z.to_nat (Z.log2 x)).

(*@ digitsOf *)
(** The digits of x in base b, the leading one in front. *)
Fixpoint digitsWithin (b : Z) (c : nat) (x : Z) : list Z :=
  match c with O => [] | S d => if x <? b then [x] else digitsWithin b d (x / b) ++ [x mod b] end.
Definition digitsOf (x b : Z) : list Z := digitsWithin b (bitsOf x) x.

(*@ leastPrimeFactor *)
(** The first of 2, 3, ... up to the square root that divides x, or else x itself. *)
Fixpoint firstDivisor (x : Z) (c : nat) (d : Z) : Z :=
  match c with O => x | S e => if x mod d =? 0 then d else firstDivisor x e (d + 1) end.
Definition leastPrimeFactor (x : Z) : Z := firstDivisor x (Z.to_nat (Z.sqrt x - 1)) 2.

(*@ IsPrime *)
Definition IsPrime (x : Z) : Prop := 2 <= x /\ leastPrimeFactor x = x.

(*@ primeFactors *)
(** In order, with repeats. *)
Fixpoint factorsWithin (c : nat) (x : Z) : list Z :=
  match c with
  | O => []
  | S d => if x <? 2 then [] else let q := leastPrimeFactor x in q :: factorsWithin d (x / q)
  end.
Definition primeFactors (x : Z) : list Z := factorsWithin (bitsOf x) x.

(*@ primeFactorCount *)
Definition primeFactorCount (x : Z) : Z := Zlength (primeFactors x).

(*@ primeFactorNotOne *)
(** The least prime factor of x that is not 1 modulo m, or 0 if there is none. *)
Definition primeFactorNotOne (x m : Z) : Z :=
  hd 0 (filter (fun q => negb (q mod m =? 1)) (primeFactors x)).

(*@ IsSquare *)
Definition IsSquare (x : Z) : Prop := Z.sqrt x * Z.sqrt x = x.

(*@ floorPower *)
(** The greatest of 1, b, b * b, ... that is at most x, and 0 for 0. The base b is at least 2. *)
Fixpoint floorWithin (b : Z) (c : nat) (x : Z) : Z :=
  match c with O => 1 | S d => if x <? b then 1 else b * floorWithin b d (x / b) end.
Definition floorPower (x b : Z) : Z := if x <? 1 then 0 else floorWithin b (bitsOf x) x.

(*@ IsPower *)
Definition IsPower (x b : Z) : Prop := 1 <= x /\ floorPower x b = x.

(*@ IsPrimePower *)
Definition IsPrimePower (x : Z) : Prop := 2 <= x /\ IsPower x (leastPrimeFactor x).

(*@ powerPart *)
(** The greatest power of b that divides x, and 0 for 0. The base b is at least 2. *)
Fixpoint powerWithin (b : Z) (c : nat) (x : Z) : Z :=
  match c with O => 1 | S d => if x mod b =? 0 then b * powerWithin b d (x / b) else 1 end.
Definition powerPart (x b : Z) : Z := if x <? 1 then 0 else powerWithin b (bitsOf x) x.

(*@ oddPart *)
(** x without its factors 2, and 0 for 0. *)
Definition oddPart (x : Z) : Z := x / powerPart x 2.

(*@ floorFibonacci *)
(** The last of 1, 2, 3, 5, ... that is at most x, or else 1. Each step at least doubles a * b. *)
Fixpoint lastTerm (x : Z) (c : nat) (a b : Z) : Z :=
  match c with O => a | S d => if x <? b then a else lastTerm x d b (a + b) end.
Definition floorFibonacci (x : Z) : Z := lastTerm x (bitsOf (x * x)) 1 2.

(*@ IsFibonacci *)
Definition IsFibonacci (x : Z) : Prop := x = 0 \/ floorFibonacci x = x.

(*@ fibonacciPart *)
(** The last term when x is written as a sum of Fibonacci numbers, greedily. It is 0 for 0. *)
Fixpoint partWithin (c : nat) (x : Z) : Z :=
  match c with
  | O => x
  | S d => let r := x - floorFibonacci x in if r <? 1 then x else partWithin d r
  end.
Definition fibonacciPart (x : Z) : Z := partWithin (bitsOf x) x.

(*@ goldenMultiple *)
(** x times the golden ratio, rounded down. *)
Definition goldenMultiple (x : Z) : Z := (x + squareRoot (5 * x * x)) / 2.

(*@ withHeap *)
(** Puts a heap in its place among heaps that are listed largest first. *)
Fixpoint withHeap (x : Z) (l : list Z) : list Z :=
  match l with [] => [x] | y :: m => if x <? y then y :: withHeap x m else x :: l end.

(*@ withHeaps *)
(** The heaps l, and those of m that are not empty. *)
Definition withHeaps (l m : list Z) : list Z :=
  fold_right (fun x r => if x =? 0 then r else withHeap x r) l m.

(*@ withoutHeap *)
(** The heaps l, less one of size x. *)
Fixpoint withoutHeap (x : Z) (l : list Z) : list Z :=
  match l with [] => [] | y :: m => if x =? y then m else y :: withoutHeap x m end.
