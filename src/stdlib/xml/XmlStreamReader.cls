@NotSerializable
class XmlStreamReader {
    private String xml;
    private Internal.XmlSource source;
    private String version;
    private Internal.XmlEvent current, coming;
    // The innermost element that is open, or that the current event closes.
    private Dom.XmlNode element;
    private Boolean readsNamespaces = true;

    /** A reader that stands at the start of the document. */
    XmlStreamReader(String xml) {
        this.xml = xml;
        source = Internal.XmlSource.open(xml);
        current = source.next();
        coming = source.next();
        version = current.name;
    }

    /** How many attributes the start tag has, apart from namespace declarations. */
    Integer getAttributeCount() {
        return started().attributes.size();
    }

    /** The local name of an attribute. */
    String getAttributeLocalName(Integer index) {
        return started().attributes[index].key;
    }

    /** The namespace of an attribute, or null. */
    String getAttributeNamespace(Integer index) {
        return started().attributes[index].namespace;
    }

    /** The prefix of an attribute, or null. */
    String getAttributePrefix(Integer index) {
        return started().attributes[index].prefix;
    }

    /** Always `CDATA`, since no DTD is read. */
    String getAttributeType(Integer index) {
        getAttributeLocalName(index);
        return 'CDATA';
    }

    /** The value of an attribute, or null. A null namespace matches any. */
    String getAttributeValue(String namespaceUri, String localName) {
        for (Dom.XmlNode.Attribute each : started().attributes) {
            if (each.key.equals(localName) && (namespaceUri == null || namespaceUri.equals(each.namespace ?? ''))) {
                return each.value;
            }
        }
        return null;
    }

    /** The value of an attribute. */
    String getAttributeValueAt(Integer index) {
        return started().attributes[index].value;
    }

    /** The kind of the current event. */
    XmlTag getEventType() {
        return current.tag;
    }

    /** The local name of the current tag, or null. */
    String getLocalName() {
        return hasName() ? element.name : null;
    }

    /** The line and column at which the current event ends. */
    String getLocation() {
        return 'Line: ' + current.line + ' Column: ' + current.column;
    }

    /** The namespace of the current tag, or null. */
    String getNamespace() {
        return hasName() ? element.namespace : null;
    }

    /** How many namespaces the current tag declares. */
    Integer getNamespaceCount() {
        return tagged().declared.size();
    }

    /** The prefix of a declaration, or null for the default namespace. */
    String getNamespacePrefix(Integer index) {
        String prefix = new List<String>(tagged().declared.keySet())[index];
        return prefix.length() == 0 ? null : prefix;
    }

    /** The namespace that a prefix stands for here, or null. */
    String getNamespaceURI(String prefix) {
        return element?.getNamespaceFor(prefix);
    }

    /** The namespace of a declaration. */
    String getNamespaceURIAt(Integer index) {
        return tagged().declared.values()[index];
    }

    /** The data of the current processing instruction, or null. */
    String getPIData() {
        return current.tag == XmlTag.PROCESSING_INSTRUCTION ? current.text : null;
    }

    /** The target of the current processing instruction, or null. */
    String getPITarget() {
        return current.tag == XmlTag.PROCESSING_INSTRUCTION ? current.name : null;
    }

    /** The prefix of the current tag, or null. */
    String getPrefix() {
        return hasName() ? element.prefix : null;
    }

    /** The text of the current characters, comment or DTD. */
    String getText() {
        expect(hasText(), 'CHARACTERS, COMMENT, CDATA, SPACE, ENTITY_REFERENCE, DTD');
        return current.text;
    }

    /** The version that the document declares, or null. */
    String getVersion() {
        return version;
    }

    /** Whether the current event is a start or an end tag. */
    Boolean hasName() {
        return isStartElement() || isEndElement();
    }

    /** Whether the document has not ended. */
    Boolean hasNext() {
        return current.tag != XmlTag.END_DOCUMENT;
    }

    /** Whether the current event has text. */
    Boolean hasText() {
        return isCharacters() || current.tag == XmlTag.COMMENT || current.tag == XmlTag.DTD;
    }

    /** Whether the current event is characters. */
    Boolean isCharacters() {
        return current.tag == XmlTag.CHARACTERS;
    }

    /** Whether the current event is an end tag. */
    Boolean isEndElement() {
        return current.tag == XmlTag.END_ELEMENT;
    }

    /** Whether the current event is a start tag. */
    Boolean isStartElement() {
        return current.tag == XmlTag.START_ELEMENT;
    }

    /** Whether the current event is characters that are all white space. */
    Boolean isWhiteSpace() {
        return isCharacters() && current.text.isWhitespace();
    }

    /** Moves to the next event, and gives the number of its kind. */
    Integer next() {
        if (!hasNext()) {
            throw new XmlException('END_DOCUMENT reached: no more elements on the stream.');
        }
        if (coming.tag == null) {
            throw fault(coming, coming.text);
        }
        if (isEndElement()) {
            element = element.parent;
        }
        if (coming.tag == XmlTag.START_ELEMENT) {
            element = new Dom.XmlNode(element, coming, readsNamespaces);
        }
        current = coming;
        coming = source.next();
        return current.tag.ordinal() + 1;
    }

    /** Moves to the next tag, past white space, comments and processing instructions. */
    Integer nextTag() {
        Integer kind;
        do {
            kind = next();
        } while (isWhiteSpace() || current.tag == XmlTag.COMMENT || current.tag == XmlTag.PROCESSING_INSTRUCTION);
        if (!hasName()) {
            throw fault(current, 'found: ' + current.tag + ', expected START_ELEMENT or END_ELEMENT');
        }
        return kind;
    }

    /** Has no effect: adjacent text always comes as one event. */
    void setCoalescing(Boolean returnAsSingleBlock) {
    }

    /** Whether prefixes are resolved, as they are at first. */
    void setNamespaceAware(Boolean isNamespaceAware) {
        readsNamespaces = isNamespaceAware;
    }

    /** The length of the input, and how it starts. */
    override String toString() {
        return 'XmlStreamReader[length=' + xml.length() + ', ' + xml.left(50) + ']';
    }

    private static XmlException fault(Internal.XmlEvent event, String problem) {
        return new XmlException('ParseError at [row,col]:[' + event.line + ',' + event.column + ']\nMessage: ' + problem);
    }

    private void expect(Boolean isRight, String kinds) {
        if (!isRight) {
            throw new XmlException('Illegal State: Current state ' + current.tag + ' is not among the states ' + kinds);
        }
    }

    private Dom.XmlNode started() {
        expect(isStartElement(), 'START_ELEMENT, ATTRIBUTE');
        return element;
    }

    private Dom.XmlNode tagged() {
        expect(hasName(), 'START_ELEMENT, END_ELEMENT, NAMESPACE');
        return element;
    }
}
