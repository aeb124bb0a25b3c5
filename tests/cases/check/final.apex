//# case: a-local-is-assigned-once
//# fails: System.FinalException: Final variable has already been initialized
final Integer count = 1;
try {
    count++;
} catch (Exception never) {
}

//# case: null-is-no-value
final String late;
final String unset = null;
late = 'a';
unset = null;
Assert.areEqual('ab', late + (unset = 'b'));

//# case: each-turn-of-a-loop-has-its-own
Integer total = 0;
for (Integer i = 1; i <= 3; i++) {
    final Integer square;
    square = i * i;
    total += square;
}
{
    Integer inTheSameSlot = 1;
    inTheSameSlot = 2;
}
Assert.areEqual(14, total);

//# case: a-constructor-sets-a-field
class Egg {
    final Decimal grams;
    Egg(Integer given) { this.grams = given + 1; }
}
Assert.areEqual(61, new Egg(60).grams);

//# case: a-constructor-cannot-replace-an-initial-value
//# fails: System.FinalException: Final variable has already been initialized
class Egg {
    final Integer grams = 50;
    Egg() { grams = 60; }
}
new Egg();

//# case: nor-what-another-constructor-has-set
//# fails: System.FinalException: Final variable has already been initialized
class Egg {
    final Integer grams;
    Egg(Integer given) { grams = given; }
    Egg() { this(50); grams = 60; }
}
new Egg();

//# case: a-static-is-assigned-once
//# fails: System.FinalException: Final variable has already been initialized
static final Integer MOST = 1;
MOST = 2;
