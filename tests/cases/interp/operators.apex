//# case: integers-wrap
Integer most = 2147483647;
Assert.areEqual(-2147483648, most + 1);
Assert.areEqual(-2147483648, -2147483648 / -1);
Assert.areEqual(2147483648L, most + 1L);

//# case: increments-give-the-old-or-the-new-value
Integer n = 5;
Assert.areEqual('5 7 7 5', n++ + ' ' + ++n + ' ' + n-- + ' ' + --n);

//# case: a-compound-assignment-evaluates-its-target-once
List<Integer> counts = new List<Integer>{ 10, 20 };
Integer at = 0;
counts[at++] += 5;
counts[at]++;
Assert.areEqual(new List<Integer>{ 15, 21 }, counts);

//# case: the-left-operand-is-read-first
Integer n = 1;
n += n++ + n;
Assert.areEqual(4, n);

//# case: bitwise-operators
Assert.areEqual(8, 12 & 10);
Assert.areEqual(14, 12 | 10);
Assert.areEqual(6, 12 ^ 10);
Assert.areEqual(-13, ~12);
Assert.areEqual(2, 1 << 33);
Assert.areEqual(8589934592L, 1L << 33);
Assert.areEqual(15L, -1L >>> 60);
Boolean flag = true;
flag &= false;
Assert.isTrue(flag ^ true);

//# case: numbers-widen-to-the-wider-operand
Object sum = 1 + 1.50;
Assert.areEqual('2.50', String.valueOf(sum));
Double half = 1 / 2.0d;
Assert.areEqual('0.5', String.valueOf(half));
Assert.isTrue(3L == 3.00);
Assert.isTrue(2.5d < 3);

//# case: casts-between-numbers-drop-digits
Assert.areEqual(-2, (Integer) -2.9);
Assert.areEqual(1, (Integer) 4294967297L);

//# case: a-boxed-decimal-is-no-integer
//# fails: System.TypeException: Invalid conversion from runtime type Decimal to Integer
Object boxed = 1.0;
Integer whole = (Integer) boxed;

//# case: dates-move-by-days
Date day = Date.newInstance(2031, 2, 27);
Assert.areEqual(Date.newInstance(2031, 3, 1), day + 2);
Assert.areEqual(Datetime.newInstanceGmt(2031, 2, 26, 12, 0, 0), (Datetime) day - 0.5);
Assert.isTrue(day < Datetime.newInstanceGmt(2031, 2, 27, 0, 0, 1));

//# case: two-nulls-are-equal-but-not-ordered
Integer a, b;
Assert.isTrue(a == b);
Assert.isFalse(a <= b);
Assert.isTrue(a != 0);

//# case: an-id-equals-its-short-form
Id full = '001Ab00000CdEfG';
Assert.isTrue(full == '001Ab00000CdEfG');
Assert.isFalse(full == '001ab00000CdEfG');
Assert.areEqual(18, ('' + full).length());

//# case: appending-does-not-change-another-variable
String first = 'a';
first += 'b';
String second = first;
first += first + 'c';
Assert.areEqual('ababc ab', first + ' ' + second);

//# case: a-failed-append-leaves-the-variable
String text = 'kept';
try {
    text += 1 / Integer.valueOf('0');
} catch (MathException e) {
    text += '!';
}
Assert.areEqual('kept!', text);

//# case: safe-navigation-skips-the-arguments
List<Integer> missing;
Integer calls = 0;
missing?.add(calls++);
Assert.areEqual(0, calls);
Assert.areEqual(7, missing?.size() ?? 7);

//# case: identity-and-equality
List<Integer> a = new List<Integer>{ 1 };
List<Integer> b = a.clone();
Assert.isTrue(a == b && a !== b && a === a);

//# case: precedence
Assert.areEqual(3, 20 - 2 * 3 - 22 / 2);
Assert.areEqual(48, 1 + 2 << 3 + 1);
Assert.areEqual(7, 1 | 6 ^ 8 & 7);
Object text = 'a';
Boolean unknown;
Assert.isTrue(true || false && false);
Assert.isTrue(1 < 2 == text instanceof String && 2 * 2 > 3);
Assert.isFalse(false ?? unknown || true);

//# case: a-setter-has-the-receiver-from-before-its-value
class Link {
    Link next { get; set { next = value; } }
}
Link head = new Link();
Link tail = head;
tail.next = tail = new Link();
Assert.isTrue(head.next === tail && tail.next == null);
