//# case: searching-counts-utf16-units
String text = 'a😀bÉb';
Assert.areEqual(3, text.indexOf('b'));
Assert.areEqual(5, text.indexOf('b', 4));
Assert.areEqual(-1, text.indexOf('😀', 2));
Assert.areEqual(6, text.indexOf('', 99));
Assert.areEqual(3, text.lastIndexOf('b', 4));
Assert.areEqual(-1, text.lastIndexOf('a', -1));
Assert.areEqual(4, text.indexOfIgnoreCase('éB'));
Assert.areEqual(5, text.lastIndexOfIgnoreCase('B'));
Assert.areEqual(1, text.indexOfChar(128512));
Assert.areEqual(5, text.lastIndexOfChar(98));
Assert.areEqual(3, text.indexOfAny('Éb'));
Assert.areEqual(1, text.indexOfAnyBut('ab'));
Assert.areEqual(3, text.indexOfDifference('a😀c'));

//# case: code-points
String text = 'a😀b';
Assert.areEqual(55357, text.charAt(1));
Assert.areEqual(128512, text.codePointAt(1));
Assert.areEqual(128512, text.codePointBefore(3));
Assert.areEqual(3, text.codePointCount(0, 4));
Assert.areEqual(3, text.offsetByCodePoints(0, 2));
Assert.areEqual(1, text.offsetByCodePoints(4, -2));
Assert.areEqual(text, String.fromCharArray(text.getChars()));

//# case: comparing
Assert.areEqual(32, 'a'.compareTo('A'));
Assert.areEqual(-2, 'a'.compareTo('abc'));
Assert.isFalse('a'.equals('A'));
Assert.isTrue('é'.equalsIgnoreCase('É'));
Assert.isFalse('a'.equalsIgnoreCase(null));
Assert.isTrue('Élan'.startsWithIgnoreCase('éL') && 'Élan'.endsWithIgnoreCase('AN'));
Assert.isTrue('abba'.containsOnly('ab') && 'abba'.containsNone('c') && 'abba'.containsAny('cb'));
Assert.areEqual(2, 'aaaaa'.countMatches('aa'));
Assert.areEqual('xyz', 'abc'.difference('abxyz'));
Assert.areEqual('in', String.getCommonPrefix(new List<String>{ 'inside', 'into', 'ins' }));
Assert.areEqual(3, 'kitten'.getLevenshteinDistance('sitting'));
Assert.areEqual(-1, 'kitten'.getLevenshteinDistance('sitting', 2));

//# case: parts
Assert.areEqual('b.c', 'a.b.c'.substringAfter('.'));
Assert.areEqual('c', 'a.b.c'.substringAfterLast('.'));
Assert.areEqual('a.b', 'a.b.c'.substringBeforeLast('.'));
Assert.areEqual('abc', 'abc'.substringBeforeLast(''));
Assert.areEqual('b', 'a.b.c'.substringBetween('.'));
Assert.areEqual('ab', 'abc'.mid(-4, 2));
Assert.areEqual('', 'abc'.left(-1));
Assert.areEqual('Name', 'Name__C'.removeEndIgnoreCase('__c'));
Assert.areEqual('a b', '\t a b\n'.trim());
Assert.areEqual('abcde...', 'abcdefghijklmno'.abbreviate(8));
Assert.areEqual('...fghi...', 'abcdefghijklmno'.abbreviate(10, 5));
Assert.areEqual('...ijklmno', 'abcdefghijklmno'.abbreviate(10, 12));

//# case: substring-start-out-of-bounds
//# fails: System.StringException: Starting position out of bounds: 4
'abc'.substring(4);

//# case: substring-end-out-of-bounds
//# fails: System.StringException: Ending position out of bounds: -1
'abc'.substring(0, -1);

//# case: null-argument
//# fails: System.NullPointerException: Argument cannot be null.
'abc'.contains(null);

//# case: reshaping
Assert.areEqual('STRASSE', 'straße'.toUpperCase());
Assert.areEqual('ı', 'I'.toLowerCase('tr'));
Assert.areEqual('Élan vital', 'élan vital'.capitalize());
Assert.areEqual('aB1', 'Ab1'.swapCase());
Assert.areEqual('xyxa', 'a'.leftPad(4, 'xy'));
Assert.areEqual('a  ', 'a'.rightPad(3, ''));
Assert.areEqual('-a--', 'a'.center(4, '-'));
Assert.areEqual('a,a,a', 'a'.repeat(',', 3));
Assert.areEqual('', 'a'.repeat(-1));
Assert.areEqual('-a-b-', 'ab'.replace('', '-'));
Assert.areEqual('ac', 'abbcbb'.remove('bb'));
Assert.areEqual('a b', ' a \n\t b '.normalizeSpace());
Assert.areEqual('b😀a', 'a😀b'.reverse());

//# case: a-huge-string-is-refused-before-it-is-built
//# fails: Apex heap size too large
'abcd'.repeat(2000000000);

//# case: character-classes
Assert.isTrue('Élan'.isAlpha() && '٣4'.isNumeric() && ''.isAlphaSpace());
Assert.isFalse(''.isNumeric() || '1.5'.isNumeric() || 'Ⅷ'.isAlphanumeric() || 'a b'.isAllLowerCase());
Assert.isFalse(String.isBlank('\u00a0'));
Assert.areEqual(new List<String>{ 'ASFR', 'ules', '20', '-' }, 'ASFRules20-'.splitByCharacterType());
Assert.areEqual(new List<String>{ 'ASF', 'Rules', 'Ok' }, 'ASFRulesOk'.splitByCharacterTypeCamelCase());

//# case: value-of
Date day = Date.newInstance(2024, 3, 9);
Assert.areEqual('2024-03-09', String.valueOf(day));
Assert.areEqual('2024-03-09 00:00:00', String.valueOf((Object) day));
Assert.areEqual('2024-03-09 04:05:06', String.valueOf(Datetime.newInstance(2024, 3, 9, 4, 5, 6)));
Assert.areEqual('2024-03-09 04:05:06', String.valueOfGmt(Datetime.newInstanceGmt(2024, 3, 9, 4, 5, 6)));
Assert.areEqual('1.50', String.valueOf(1.50));
Assert.isNull(String.valueOf((Object) null));
Assert.areEqual('1,,3', String.join(new List<Integer>{ 1, null, 3 }, ','));

//# case: format
Assert.areEqual('1000 null {2}', String.format('{0} {1} {2}', new List<Object>{ 1000, null }));
Assert.areEqual('its {0}', String.format('it\'s {0}', new List<String>{ 'x' }));

//# case: format-with-a-name-in-braces
//# fails: System.StringException: can't parse argument number: name
String.format('{name}', new List<String>{ 'x' });

//# case: escaping
Assert.areEqual('\\\'\\\\', String.escapeSingleQuotes('\'\\'));
Assert.areEqual('"a,""b"""', 'a,"b"'.escapeCsv());
Assert.areEqual('a,"b"', '"a,""b"""'.unescapeCsv());
Assert.areEqual('\\"\'\\n\\u00E9', '"\'\né'.escapeJava());
Assert.areEqual('\\\'\\/', '\'/'.escapeEcmaScript());
Assert.areEqual('"\n\\A😀', '\\"\\n\\\\\\101\\uD83D\\uDE00'.unescapeJava());
Assert.areEqual('é\\n', 'é\\n'.escapeUnicode().unescapeUnicode());
Assert.areEqual('&lt;&eacute;&euro;', '<é€'.escapeHtml4());
Assert.areEqual('&lt;&eacute;€', '<é€'.escapeHtml3());
Assert.areEqual('&apos;é', '\'é'.escapeXml());
Assert.areEqual('€AA&nope; &lt;', '&euro;&#65;&#x41;&nope; &amp;lt;'.unescapeHtml4());
Assert.areEqual('1 < 2 & so', '<p class="x">1 < 2 &amp; <b>so</b></p>'.stripHtmlTags());

//# case: format takes null for no arguments
Assert.areEqual('a {0}', String.format('a {0}', null));

//# case: format prints each argument once, in order
class Counted {
    List<Integer> calls;
    Counted(List<Integer> calls) { this.calls = calls; }
    public override String toString() { calls.add(0); return '' + calls.size(); }
}
List<Integer> calls = new List<Integer>();
Assert.areEqual('2 1 2', String.format('{1} {0} {1}', new List<Object>{ new Counted(calls), new Counted(calls) }));

//# case: categories beyond ASCII
Assert.areEqual(new List<String>{ 'É', 'éß', '漢', '٣', '\u2028', '€' }, 'Ééß漢٣\u2028€'.splitByCharacterType());

//# case: a formula escapes for HTML and not for XML
FormulaEval.FormulaInstance encode = Formula.builder().withType(Account.SObjectType)
    .withReturnType(FormulaEval.FormulaReturnType.STRING).withFormula('HTMLENCODE(Description)').build();
Assert.areEqual('&#39;\r\n&amp;#13;', encode.evaluate(new Account(Description = '\'\r\n&#13;')));
