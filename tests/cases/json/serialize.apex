//# case: fields-go-from-z-to-a
class Parcel {
    String alpha = 'a"\n';
    Integer Beta;
    transient Integer hidden = 1;
    Integer zeta { get { return 26; } }
}
Assert.areEqual('{"zeta":26,"Beta":null,"alpha":"a\\"\\n"}', JSON.serialize(new Parcel()));
Assert.areEqual('{"zeta":26,"alpha":"a\\"\\n"}', JSON.serialize(new Parcel(), true));

//# case: maps-go-from-the-latest-key
Assert.areEqual('{"2":null,"1":"a"}', JSON.serialize(new Map<Integer, String>{ 1 => 'a', 2 => null }, true));
Assert.areEqual('{"2024-03-09":1}', JSON.serialize(new Map<Date, Integer>{ Date.newInstance(2024, 3, 9) => 1 }));

//# case: primitives
List<Object> values = new List<Object>{
    1.50, 5L, (Double) 2, Blob.valueOf('hi'), Time.newInstance(1, 2, 3, 4), LoggingLevel.INFO
};
Assert.areEqual('[1.50,5,2.0,"aGk=","01:02:03.004Z","INFO"]', JSON.serialize(values));

//# case: pretty-layout
Object value = JSON.deserializeUntyped('{"c":{},"b":[],"a":[1,{"x":true}]}');
Assert.areEqual('{\n  "a" : [ 1, {\n    "x" : true\n  } ],\n  "b" : [ ],\n  "c" : { }\n}', JSON.serializePretty(value));

//# case: a-record-keeps-assigned-nulls
Event meeting = new Event(Subject = null, StartDateTime = Datetime.newInstanceGmt(2024, 3, 9, 4, 5, 6));
Assert.areEqual(
    '{"attributes":{"type":"Event"},"Subject":null,"StartDateTime":"2024-03-09T04:05:06.000+0000"}',
    JSON.serialize(meeting)
);

//# case: cycles
//# fails: System.JSONException: Cycle detected
List<Object> items = new List<Object>();
items.add(items);
JSON.serialize(items);

//# case: generator
JSONGenerator out = JSON.createGenerator(false);
out.writeStartObject();
out.writeNumberField('n', 1.20);
out.writeNullField('none');
out.writeFieldName('items');
out.writeStartArray();
out.writeString('a');
out.writeObject(new List<Integer>{ 1 });
Assert.areEqual('{"n":1.20,"none":null,"items":["a",[1]]}', out.getAsString());
Assert.isTrue(out.isClosed());

//# case: generator-refuses-a-name-in-an-array
//# fails: System.JSONException: Can not write a field name, expecting a value
JSONGenerator out = JSON.createGenerator(false);
out.writeStartArray();
out.writeFieldName('a');

//# case: generator-refuses-null
//# fails: null argument for JSONGenerator.writeStringField()
JSONGenerator out = JSON.createGenerator(false);
out.writeStartObject();
out.writeStringField('a', null);

//# case: a UUID is written as text
String text = '123e4567-e89b-42d3-a456-426614174000';
Assert.areEqual('"' + text + '"', JSON.serialize(UUID.fromString(text)));

//# case: a generator does not nest without end
//# fails: System.JSONException: Nesting is deeper than the 900 levels
JSONGenerator generator = JSON.createGenerator(true);
while (true) {
    generator.writeStartObject();
    generator.writeFieldName('a');
}
