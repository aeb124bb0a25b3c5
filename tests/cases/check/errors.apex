//# case: every-error-is-reported-once
Integer a = 'x'; //# error: Illegal assignment from String to Integer
Integer b = nowhere.size() + 1; //# error: Variable does not exist: nowhere
'ab'.lefft(1); //# error: Method does not exist

//# case: operators
Boolean a = 1 == 'one'; //# error: Comparison arguments must be compatible types
Integer b = 1 + true; //# error: Arithmetic expressions must use numeric arguments
Boolean c = 1 && true; //# error: Logical operator can only be applied to Boolean
Object d = true ? 1 : 'one'; //# error: Incompatible types in ternary operator
Integer e = 1;
e += 0.5; //# error: Illegal assignment from Decimal to Integer

//# case: literals
Integer big = 2147483648; //# error: Illegal integer
String odd = '\q'; //# error: Illegal character sequence

//# case: casts
String text = (String) 5; //# error: is never an instance of String
Set<Object> wide = new Set<String>(); //# error: Illegal assignment

//# case: statements
break; //# error: Statement must be inside a loop

//# case: unreachable
Integer one() {
    return 1;
    System.debug(2); //# error: Unreachable statement
}

//# case: loops
for (String text : new List<Integer>()) {} //# error: Invalid loop variable type
for (Integer n : 5) {} //# error: Loop must iterate over collection

//# case: switch
switch on 1 {
    when 1, 1 {} //# error: occurs as more than one when branch
    when 'a' {} //# error: Illegal assignment from String to Integer
}

//# case: dml
insert 'text'; //# error: DML requires SObject
new Contact().Name = 'Wren'; //# error: Field is not writeable: Contact.Name

//# case: inheritance
class A extends B {} //# error: Circular definition
class B extends A {} //# error: Circular definition
virtual class Base {
    Base(Integer n) {}
    public virtual void go() {}
}
class Derived extends Base { //# error: Parent class has no 0-argument constructor
    public void go() {} //# error: Method must use the override keyword
}

//# case: final-fields
class Fixed {
    final Integer n = 1;
    void change() { n = 2; } //# error: Final members can only be assigned
}

//# case: exceptions
class Oops extends Exception {} //# error: must have a name ending in Exception
throw 'text'; //# error: Throw expression must be of type exception

//# case: a-catch-after-a-wider-one
try {
} catch (Exception any_error) {
} catch (DmlException e) {} //# error: Exception type already caught

//# case: identity-of-primitives
Boolean same = 1 === 1; //# error: Exact equality operator only allowed for reference types

//# case: audit-fields
new Account().CreatedDate = System.now(); //# error: Field is not writeable: Account.CreatedDate

//# case: declarations
class Faulty {
    Integer early = late; //# error: Illegal forward reference: late
    Integer late = 1;
    public private Integer twoScopes; //# error: Declarations can only have one scope
    public public Integer twice; //# error: Duplicate modifier: public
    Integer twoGetters { get; get; } //# error: only one get and one set accessor
    private Integer open { public get; set; } //# error: cannot be more visible
    with sharing void shared() {} //# error: Only a class can have a sharing mode
    void merge() {} //# error: Identifier name is reserved
    class Deeper {} //# error: Inner types are not allowed to have inner types
}

//# case: a-sign-in-a-query
List<Account> found = [SELECT Id FROM Account WHERE Name = -'Kestrel']; //# error: only a number can have a sign

//# case: a-sign-in-an-escape
String odd = '\u+041'; //# error: Illegal character sequence
