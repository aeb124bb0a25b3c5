//# case: work-on-long-values-counts-as-cpu-time
static Integer mark = 0;
static void assertTookTime(String what) {
    Assert.isTrue(Limits.getCpuTime() > mark, what);
    mark = Limits.getCpuTime();
}
String a = 'x'.repeat(1000000), b = 'x'.repeat(1000000);
Decimal vast = Decimal.valueOf('9'.repeat(5000));
mark = Limits.getCpuTime();
Boolean same = a == b;
assertTookTime('==');
same = a < b;
assertTookTime('<');
a.equals(b);
assertTookTime('equals');
a.equalsIgnoreCase(b);
assertTookTime('equalsIgnoreCase');
a.hashCode();
assertTookTime('hashCode');
new Set<String>().contains(a);
assertTookTime('a key');
Decimal square = vast * vast;
assertTookTime('*');
new List<String>{ a }.contains(b);
assertTookTime('contains');
Decimal negated = -vast;
assertTookTime('negating');
vast.precision();
assertTookTime('precision');
String text = '' + vast;
assertTookTime('printing');
List<Integer> many = new Integer[50000], asMany = many.clone();
List<SObject> records = new SObject[100000];
String blank = ' '.repeat(1000000);
mark = Limits.getCpuTime();
same = many == asMany;
assertTookTime('comparing lists');
many.hashCode();
assertTookTime('hashing a list');
List<Account> accounts = (List<Account>) records;
assertTookTime('casting records');
blank.trim();
assertTookTime('trim');
blank.deleteWhitespace();
assertTookTime('deleteWhitespace');
String longer = a;
longer += 'y';
assertTookTime('copying to append');
a.startsWith(b);
assertTookTime('startsWith');
new List<String>{ a, b }.sort();
assertTookTime('sort');
Assert.isFalse(Pattern.matches('(a*)*\\1b', 'a'.repeat(16)));
assertTookTime('backtracking');

//# case: a-concatenation-stops-growing-at-the-heap-limit
//# fails: Apex heap size too large: 10000000
String s = 'x'.repeat(5000000);
String all = s + s + s + s;

//# case: comparing-a-long-text-with-a-short-one-is-cheap
String a = 'x'.repeat(1000000);
for (Integer i = 0; i < 10000; i++) {
    Assert.isFalse(a == 'y' || 'y'.startsWith(a) || 'y'.endsWithIgnoreCase(a));
}
Assert.isTrue('A' < 'aé' && 'aÉ' == 'Aé' && 'a' != 'aé');

//# case: appending-to-a-text-that-is-kept-elsewhere-stays-within-the-cpu-limit
String log = '';
Account record = new Account();
for (Integer i = 0; i < 10000; i++) {
    log += 'x'.repeat(40);
    record.Description = log;
}
Assert.areEqual(400000, record.Description.length());

//# case: a-type-name-past-any-limit-is-no-type
Assert.isNull(Type.forName('Integer' + '[]'.repeat(50000)));
Assert.isNull(Type.forName('a.'.repeat(50000) + 'b'));

//# case: a-long-chain-is-freed-whatever-its-links
class Link { public Object next; }
Object head;
Link link;
for (Integer i = 0; i < 60000; i++) {
    link = new Link();
    link.next = new List<Object>{ new Map<Integer, Object>{ 0 => head } }.iterator();
    head = link;
}
Assert.isTrue(Limits.getHeapSize() > 1000000);
head = link = null;
Assert.isTrue(Limits.getHeapSize() < 1000);

//# case: an-iterator-holds-its-list
Iterator<Object> items = new List<Object>{ 'x'.repeat(100000) }.iterator();
Assert.isTrue(Limits.getHeapSize() > 100000);
