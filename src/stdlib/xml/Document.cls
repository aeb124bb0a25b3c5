@NotSerializable
class Document {
    private Dom.XmlNode root;

    /** A document with no root. */
    Document() {
    }

    /** Makes the one root element. */
    Dom.XmlNode createRootElement(String name, String namespace, String prefix) {
        if (root != null) {
            throw new XmlException('Root element already created');
        }
        root = new Dom.XmlNode(null, name, namespace, prefix);
        return root;
    }

    /** The root element, or null. */
    Dom.XmlNode getRootElement() {
        return root;
    }

    /** Reads XML of up to 50 levels. */
    void load(String xml) {
        Dom.XmlNode first, open;
        Internal.XmlSource source = Internal.XmlSource.open(xml);
        for (Internal.XmlEvent event = source.next(); event != null; event = source.next()) {
            switch on event.tag {
                when START_ELEMENT {
                    open = new Dom.XmlNode(open, event, true);
                    open.parent?.children.add(open);
                    first = first ?? open;
                }
                when END_ELEMENT {
                    open = open.parent;
                }
                when CHARACTERS {
                    open.addTextNode(event.text);
                }
                when COMMENT {
                    open?.addCommentNode(event.text);
                }
                when null {
                    throw new XmlException(
                        'Failed to parse XML due to: ' + event.text + ' (position: @' + event.line + ':' + event.column + ')'
                    );
                }
            }
        }
        root = first;
    }

    /** The document as XML, with a declaration. */
    String toXmlString() {
        List<String> pieces = new List<String>{ '<?xml version="1.0" encoding="UTF-8"?>' };
        root?.writeTo(pieces);
        return String.join(pieces, '');
    }

    override String toString() {
        return 'Document[]';
    }
}
