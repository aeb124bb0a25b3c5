//# case: reading
XmlStreamReader reader = new XmlStreamReader('<?xml version="1.0"?><p:a xmlns:p="urn:p" n="1"> <b>x&amp;y</b></p:a>');
Assert.areEqual(XmlTag.START_DOCUMENT, reader.getEventType());
Assert.areEqual('1.0', reader.getVersion());
Assert.areEqual(1, reader.next());
Assert.areEqual('p a urn:p', reader.getPrefix() + ' ' + reader.getLocalName() + ' ' + reader.getNamespace());
Assert.areEqual('1', reader.getAttributeValue(null, 'n'));
Assert.areEqual('p', reader.getNamespacePrefix(0));
reader.nextTag();
reader.next();
Assert.areEqual('x&y', reader.getText());
reader.next();
reader.next();
Assert.isTrue(reader.isEndElement());
Assert.areEqual('a', reader.getLocalName());
reader.next();
Assert.isFalse(reader.hasNext());

//# case: a-fault-comes-when-it-is-reached
XmlStreamReader reader = new XmlStreamReader('<a></b>');
reader.next();
try {
    reader.next();
    Assert.fail();
} catch (XmlException e) {
    Assert.isTrue(e.getMessage().startsWith('ParseError at [row,col]:[1,8]'), e.getMessage());
}

//# case: writing
XmlStreamWriter writer = new XmlStreamWriter();
writer.writeStartDocument('UTF-8', '1.0');
writer.writeStartElement('p', 'a', 'urn:p');
writer.writeNamespace('p', 'urn:p');
writer.writeEmptyElement(null, 'b', null);
writer.writeAttribute(null, null, 'n', '"');
writer.writeStartElement(null, 'c', null);
writer.writeCharacters('<');
writer.writeCData('&');
writer.writeEndDocument();
Assert.areEqual(
    '<?xml version="1.0" encoding="UTF-8"?><p:a xmlns:p="urn:p"><b n="&quot;"/><c>&lt;<![CDATA[&]]></c></p:a>',
    writer.getXmlString()
);

//# case: a reader holds only its text on the heap
String xml = '<a>' + '<b>1</b>'.repeat(20000) + '</a>';
XmlStreamReader reader = new XmlStreamReader(xml);
reader.next();
Assert.isTrue(Limits.getHeapSize() < 2 * xml.length());

//# case: a name must be one
//# fails: "2" is not a name that XML allows
XmlStreamReader reader = new XmlStreamReader('<a>1 <2/></a>');
while (reader.hasNext()) {
    reader.next();
}
