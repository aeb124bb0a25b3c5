//# case: reading
Dom.Document document = new Dom.Document();
document.load('<?xml version="1.0"?>\n<a xmlns="urn:a" xmlns:b="urn:b" b:kind="b:x" n="1&amp;"><b:c>x &lt; <![CDATA[<y>]]></b:c><!--note--><C/></a>');
Dom.XmlNode root = document.getRootElement();
Assert.areEqual('urn:a', root.getNamespace());
Assert.areEqual('x < <y>', root.getChildElement('c', 'urn:b').getText());
Assert.isNull(root.getChildElement('c', 'urn:a'));
Assert.areEqual(2, root.getChildElements().size());
Assert.areEqual(Dom.XmlNodeType.COMMENT, root.getChildren()[1].getNodeType());
Assert.areEqual(2, root.getAttributeCount());
Assert.areEqual('1&', root.getAttribute('n', null));
Assert.areEqual('x', root.getAttributeValue('kind', 'urn:b'));
Assert.areEqual('urn:b', root.getAttributeValueNs('kind', 'urn:b'));
Assert.areEqual('b', root.getChildElements()[1].getPrefixFor('urn:b'));

//# case: writing
Dom.Document document = new Dom.Document();
Dom.XmlNode root = document.createRootElement('a', 'urn:a', 'p');
root.setAttributeNs('k', '"', 'urn:k', null);
Dom.XmlNode first = root.addChildElement('b', 'urn:a', null);
first.addTextNode('1 < 2');
root.insertBefore(root.addChildElement('c', null, null), first);
Assert.isTrue(root.removeChild(root.addCommentNode('gone')));
Assert.areEqual(
    '<?xml version="1.0" encoding="UTF-8"?><p:a ns1:k="&quot;" xmlns:p="urn:a" xmlns:ns1="urn:k"><c /><p:b>1 &lt; 2</p:b></p:a>',
    document.toXmlString()
);

//# case: bad-documents-are-exceptions
List<String> documents = new List<String>{
    '', 'text', '<a>', '<a></b>', '<a/><b/>', '<a>&nope;</a>', '<p:a/>', '<a x="1" x="2"/>',
    '<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>', '<a>'.repeat(51) + '</a>'.repeat(51)
};
for (String xml : documents) {
    try {
        new Dom.Document().load(xml);
        Assert.fail(xml);
    } catch (XmlException e) {
        Assert.isTrue(e.getMessage().startsWith('Failed to parse XML due to: '), e.getMessage());
    }
}

//# case: two hyphens in a comment
//# fails: System.XmlException
new Dom.Document().load('<a><!-- a -- b --></a>');

//# case: a bracket in an attribute
//# fails: must not contain the '<' character
new Dom.Document().load('<a b="<"/>');
