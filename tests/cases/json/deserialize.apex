//# case: untyped
List<Object> values = (List<Object>) JSON.deserializeUntyped(' [3000000000, -1.50, "\\u00e9\\ud83d\\ude00\\/", null, {"a":true}]');
Assert.areEqual('(3000000000, -1.50, é😀/, null, {a=true})', String.valueOf(values));
Assert.isFalse(values[0] instanceof Integer);

//# case: setters-run-and-initialisers-do-not
enum Size { SMALL, LARGE }
class Parcel {
    Integer count = 5;
    String label { get; set { label = value.toUpperCase(); } }
    Size size;
    Set<Long> codes;
    Map<Integer, Date> due;
}
String body = '{"LABEL":"a","size":"LARGE","extra":{"x":[1]},"codes":[1,"2",1],"due":{"7":"2024-03-09"}}';
Parcel read = (Parcel) JSON.deserialize(body, Parcel.class);
Assert.isNull(read.count);
Assert.isTrue('A'.equals(read.label));
Assert.areEqual(Size.LARGE, read.size);
Assert.areEqual(new Set<Long>{ 1, 2 }, read.codes);
Assert.areEqual(Date.newInstance(2024, 3, 9), read.due.get(7));

//# case: datetimes-take-an-offset
Datetime expected = Datetime.newInstanceGmt(2024, 3, 9, 4, 0, 0);
for (String text : new List<String>{ '2024-03-09T04:00:00Z', '2024-03-09T06:00:00.000+0200', '2024-03-08T23:00:00-05:00' }) {
    Assert.areEqual(expected, JSON.deserialize('"' + text + '"', Datetime.class));
}

//# case: records-take-read-only-fields-parents-and-children
String body = '{"CreatedDate":"2024-03-09T04:00:00.000+0000","Parent":{"Name":"Top"},"Unknown":1,' +
    '"Contacts":{"totalSize":1,"done":true,"records":[{"LastName":"Wren"}]},"attributes":{"type":"Account"}}';
Account read = (Account) JSON.deserialize(body, SObject.class);
Assert.areEqual(Datetime.newInstanceGmt(2024, 3, 9, 4, 0, 0), read.CreatedDate);
Assert.areEqual('Top', read.Parent.Name);
Assert.areEqual('Wren', read.Contacts[0].LastName);
Assert.areEqual(read, JSON.deserialize(JSON.serialize(read), Account.class));

//# case: strict-names-the-unknown-field
//# fails: System.JSONException: Unknown field: Parcel.colour
class Parcel {}
JSON.deserializeStrict('{"colour":1}', Parcel.class);

//# case: an-object-for-a-list
//# fails: Malformed JSON: Expected '[' at the beginning of List/Set
JSON.deserialize('{}', List<String>.class);

//# case: a-typed-object-field
//# fails: Apex Type unsupported in JSON: Object
JSON.deserialize('{"a":1}', Map<String, Object>.class);

//# case: bad-syntax-is-an-exception
Map<String, String> complaints = new Map<String, String>{
    '' => 'No content to map',
    '<html>' => 'Unexpected character (\'<\' (code 60)): expected a valid value',
    '{a:1}' => 'was expecting double-quote to start field name at input location [1,3]',
    '{"a" 1}' => 'was expecting a colon',
    '[1 2]' => 'was expecting comma to separate ARRAY entries',
    '[1,]' => 'expected a valid value',
    '[1}' => 'Unexpected close marker',
    '{"a":' => 'Unexpected end-of-input',
    '"a' => 'was expecting closing quote',
    '"\\é"' => 'Unrecognized character escape',
    '"\\u12"' => 'expected a hex-digit',
    '"\n"' => 'Illegal unquoted character',
    '01' => 'Leading zeroes',
    '1.x' => 'Decimal point not followed by a digit',
    'nul' => 'Unrecognized token \'nul\'',
    '['.repeat(5000) => 'Nesting is deeper'
};
for (String body : complaints.keySet()) {
    try {
        JSON.deserializeUntyped(body);
        Assert.fail(body);
    } catch (JSONException e) {
        Assert.isTrue(e.getMessage().contains(complaints.get(body)), e.getMessage());
    }
}

//# case: parser-walks-tokens
JSONParser parser = JSON.createParser('{"a":[1,{"b":2}],"c":1.5,"d":["x"]}');
Assert.areEqual(JSONToken.START_OBJECT, parser.nextToken());
Assert.areEqual(JSONToken.START_ARRAY, parser.nextValue());
Assert.areEqual('a', parser.getCurrentName());
parser.skipChildren();
Assert.areEqual(']', parser.getText());
Assert.areEqual(JSONToken.VALUE_NUMBER_FLOAT, parser.nextValue());
Assert.areEqual(1.5, parser.getDecimalValue());
parser.nextValue();
Assert.areEqual(new List<String>{ 'x' }, parser.readValueAs(List<String>.class));
Assert.areEqual(JSONToken.END_ARRAY, parser.getLastClearedToken());
Assert.areEqual(JSONToken.END_OBJECT, parser.nextToken());
Assert.isNull(parser.nextToken());
Assert.isNull(parser.getText());

//# case: parser-refuses-a-string-as-a-number
//# fails: Current token (VALUE_STRING) not numeric
JSONParser parser = JSON.createParser('"1"');
parser.nextToken();
parser.getIntegerValue();

//# case: a parser has no current name after a bad one
JSONParser parser = JSON.createParser('{"a":1,é\\');
try {
    while (parser.nextToken() != null) {}
    Assert.fail();
} catch (JSONException expected) {
    Assert.isNull(parser.getCurrentName());
}

//# case: a Double is spelt as in Java
//# fails: For input string: "inf"
JSON.deserialize('"inf"', Double.class);

//# case: the end of 9999, and Base64 in lines
Assert.areEqual(Datetime.newInstanceGmt(9999, 12, 31, 23, 59, 59), JSON.deserialize('"9999-12-31T23:59:59.000Z"', Datetime.class));
Assert.areEqual(Datetime.newInstanceGmt(9999, 12, 31, 18, 0, 0), JSON.deserialize('"9999-12-31T23:00:00+0500"', Datetime.class));
Assert.areEqual('abcabc', ((Blob) JSON.deserialize('"YWJj\\r\\nYWJj"', Blob.class)).toString());
