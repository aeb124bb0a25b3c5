//# case: an-operand-keeps-the-value-that-it-had-in-its-turn
List<Integer> first = new List<Integer>{ 1 }, second = new List<Integer>{ 2 }, items = first;
Assert.areEqual(1, items[(items = second).size() - 1]);
items = first;
items[0] = (items = second)[0] + 10;
Assert.areEqual(12, first[0]);
items = first;
items.add((items = second).size());
Assert.areEqual(new List<Integer>{ 12, 1 }, first);
Decimal price = 1.5;
Assert.areEqual(4.0, price + (price = 2.5));
String word = 'a';
Assert.isFalse(word == (word = 'b'));
Map<String, Integer> ages = new Map<String, Integer>{ 'null' => 7 };
Assert.areEqual(7, ages.get('' + (ages = null)));

//# case: a-field-is-written-to-the-object-named-first
class Box { public Box next; }
Box box = new Box(), original = box;
box.next = (box = new Box());
Assert.isTrue(original.next === box);
Assert.isNull(box.next);

//# case: a-counter-that-becomes-null-fails-at-its-step
//# fails: System.NullPointerException
for (Integer i = 0; i != 5; i++) {
    i = null;
}

//# case: a-counter-wraps-and-may-count-down
Integer turns = 0;
for (Integer i = 2147483646; i > 0; i++) turns++;
for (Integer i = 10; i > 0; i -= 3) turns += 10;
Assert.areEqual(42, turns);

//# case: a-null-integer-is-spelt-out
Integer missing;
Assert.areEqual('n=null,-3', 'n=' + missing + ',' + -3);

//# case: mod-min-and-max-on-both-widths
Assert.areEqual(-1, Math.mod(-7, 3));
Assert.areEqual(0, Math.mod(-2147483647 - 1, -1));
Assert.areEqual(2L, Math.mod(5000000000L, 3));
Assert.areEqual(5000000000L, Math.max(5000000000L, 7));
Assert.areEqual(-7, Math.min(7, -7));

//# case: mod-by-zero
//# fails: System.MathException: Divide by 0
Long zero = 0;
Math.mod(1L, zero);

//# case: getters-follow-overrides
virtual class Shape {
    Integer sides = 3;
    public virtual Integer sides() { return sides; }
    public virtual String kind() { return 'shape'; }
}
class Square extends Shape {
    public override Integer sides() { return 4; }
    public override String kind() { return super.kind() + ':square'; }
}
String seen = '';
for (Shape shape : new List<Shape>{ new Shape(), new Square(), new Shape() }) {
    seen += shape.kind() + shape.sides() + ' ';
}
Assert.areEqual('shape3 shape:square4 shape3 ', seen);

//# case: a-getter-of-null
//# fails: System.NullPointerException
class Unit { public Integer one() { return 1; } }
Unit none;
none.one();

//# case: early-returns-and-those-inside-loops
String sign(Integer n) {
    if (n == null) return 'none';
    else if (n < 0) { n = -n; return 'minus ' + n; }
    for (Integer i = 0; i < 3; i++) { if (i == n) return 'small'; }
    if (n > 100) { return 'large'; } else { n++; }
    return 'about ' + n;
}
Assert.areEqual('none minus 2 small large about 8', sign(null) + ' ' + sign(-2) + ' ' + sign(1) + ' ' + sign(101) + ' ' + sign(7));

//# case: text-against-a-literal
String kelvin = 'K', missing, idText = (String) (Id) '001000000000001AAA';
Assert.isTrue(kelvin == 'k');
Assert.isTrue(missing != 'k');
Assert.isTrue(idText == '001000000000001aaa');

//# case: padding-cuts-its-last-repeat
Assert.areEqual('abcabx', 'x'.leftPad(6, 'abc'));
Assert.areEqual('x😀?', 'x'.rightPad(4, '😀'));

//# case: a-quotient-that-needs-more-than-64-bits
Assert.areEqual('0.142857142857142857142857142857143', String.valueOf(1.0 / 7));
Assert.areEqual('0.14', String.valueOf((1.0 / 7).setScale(2)));
Assert.areEqual('-0.000000810000007371000067076100610392516', (-1.0 / 1234567.89).toPlainString());
