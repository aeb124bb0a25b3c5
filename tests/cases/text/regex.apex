//# case: split-limits
Assert.areEqual(new List<String>{ 'a', 'b::' }, 'a:b::'.split(':', 2));
Assert.areEqual(new List<String>{ 'a', 'b', '', '' }, 'a:b::'.split(':', -1));
Assert.areEqual(new List<String>{ '' }, ''.split(':'));
Assert.areEqual(new List<String>{ 'a', 'é', 'c' }, 'aéc'.split(''));
Assert.areEqual(new List<String>{ 'one', 'Two' }, 'oneTwo'.split('(?=[A-Z])'));
Assert.areEqual(new List<String>{ 'a', 'b' }, Pattern.compile('\\s*,\\s*').split('a , b'));

//# case: an-empty-match-may-follow-a-full-one
Assert.areEqual('-b--c-', 'baac'.replaceAll('a*', '-'));

//# case: replacements
Assert.areEqual('b0$a', 'ab'.replaceAll('(?<first>a)(b)', '$20\\$${first}'));
Assert.areEqual('[]', 'b'.replaceAll('(a)?b', '[$1]'));
Assert.areEqual('$1\\', 'a'.replaceAll('a', Matcher.quoteReplacement('$1\\')));

//# case: a-missing-group-in-a-replacement
//# fails: System.StringException: No group 1
'a'.replaceAll('a', '$1');

//# case: shorthand-classes-are-ascii
Assert.isFalse(Pattern.matches('\\w', 'é') || Pattern.matches('\\d', '٣') || Pattern.matches('(?i)é', 'É'));
Assert.isTrue(Pattern.matches('(?U)\\w', 'é') && Pattern.matches('\\p{L}\\p{IsLatin}', 'éa'));
Assert.isTrue(Pattern.matches('(?iu)é', 'É'));

//# case: java-class-syntax
Assert.isTrue(Pattern.matches('[]\\w-.]+', ']a-.'));
Assert.isTrue(Pattern.matches('[+--~~]+', ',~'));
Assert.areEqual('ae', 'abcde'.replaceAll('[a-z&&[^aeiou]]', ''));
Assert.areEqual('a', 'a😀'.replaceAll('[\\uD83D\\uDE00-\\uD83D\\uDE4F]', ''));
Assert.isTrue(Pattern.matches('\\<a\\>\\0101\\x41\\h', '<a>AA '));
Assert.isTrue(Pattern.matches(Pattern.quote('a.\\E*'), 'a.\\E*'));

//# case: flags-end-with-their-group
Assert.isTrue(Pattern.matches('((?i)a)b', 'Ab'));
Assert.isFalse(Pattern.matches('((?i)a)b', 'AB'));
Assert.isTrue(Pattern.matches('(?x) a b # comment', 'ab'));
Assert.isFalse(Pattern.matches('a.b', 'a\rb'));
Assert.isTrue(Pattern.matches('(?s)a.b', 'a\nb'));

//# case: anchors-and-line-ends
Assert.areEqual('x\n', 'a\n'.replaceAll('a$', 'x'));
Assert.areEqual('>a\r\n>b\n', 'a\r\nb\n'.replaceAll('(?m)^', '>'));
Assert.isFalse(Pattern.matches('a$', 'a\n'));

//# case: a-whole-match-tries-every-alternative
Assert.isTrue(Pattern.matches('a|ab', 'ab'));
Assert.isFalse(Pattern.matches('a*+a', 'aa'));

//# case: dangling-quantifier
//# fails: System.StringException: Invalid regex: Dangling meta character '*' near index 0
'a*b'.split('*');

//# case: unescaped-brace
//# fails: Invalid regex: Illegal repetition
Pattern.compile('{name}');

//# case: endless-backtracking
//# fails: System.LimitException: Regex too complicated
Pattern.matches('(a*)*\\1(?!c)b', 'a'.repeat(40) + 'cb');

//# case: matcher-places-count-utf16-units
Matcher finder = Pattern.compile('(x)?(\\d+)').matcher('😀12 345');
Assert.isTrue(finder.find());
Assert.areEqual('2,4,-1,2', finder.start() + ',' + finder.end() + ',' + finder.start(1) + ',' + finder.groupCount());
Assert.isNull(finder.group(1));
Assert.isTrue(finder.find(6));
Assert.areEqual('45', finder.group());
Assert.isFalse(finder.find());
Assert.isTrue(finder.reset('7a').lookingAt());
Assert.isFalse(finder.matches());
Assert.areEqual('#a', finder.replaceFirst('#'));

//# case: matcher-regions
Matcher finder = Pattern.compile('(?<!a)b+').matcher('abbc').region(1, 3);
Assert.isTrue(finder.matches());
Assert.areEqual(1, finder.start());
Assert.isFalse(finder.useTransparentBounds(true).lookingAt());
Assert.areEqual(3, finder.regionEnd());

//# case: a-group-before-any-match
//# fails: System.StringException: No match found
Pattern.compile('a').matcher('a').group();

//# case: replaceAll leaves no match to find
Matcher letters = Pattern.compile('a').matcher('aa');
Assert.isTrue(letters.find());
Assert.areEqual('bb', letters.replaceAll('b'));
Assert.isFalse(letters.find());

//# case: reading far past each match is counted
//# fails: Apex CPU time limit exceeded
'a'.repeat(500000).replaceAll('a.*b|a', '');

//# case: a lookahead that reads to the end from every place
//# fails: Regex too complicated
'a'.repeat(500000).split('(?=.*b)');

//# case: a possessive run from every place
//# fails: Regex too complicated
'a'.repeat(500000).split('a*+b');

//# case: a lookbehind that reads to the start from every place
//# fails: Regex too complicated
'a'.repeat(500000).split('(?<=b.*)a');

//# case: an empty group repeated without end
//# fails: Regex too complicated
Pattern.matches('((){99999}){99999}', 'ab');

//# case: an anchor repeated without end
//# fails: Regex too complicated
Pattern.matches('\\G{2000000000}', 'ab');

//# case: an anchor repeated without end in a lookbehind
//# fails: Regex too complicated
Pattern.matches('(?<=\\G{2000000000})', 'ab');

//# case: a group repeated many times keeps its last round
Assert.areEqual('299', ('ab'.repeat(299) + '299!').replaceAll('(ab|[0-9]+){300}!', '$1'));

//# case: backtracking that ends in time is counted too
Integer before = Limits.getCpuTime();
Assert.isFalse(Pattern.matches('(a*)*\\1(?!c)b', 'a'.repeat(14) + 'cb'));
Assert.isTrue(Limits.getCpuTime() - before >= 2);

//# case: long texts and many matches stay cheap
Assert.areEqual(20000, 'one , two,'.repeat(10000).split('\\s*,\\s*').size());
Assert.isFalse(Pattern.matches('(\\w+\\s?)*', 'word '.repeat(10000) + '!'));
Assert.areEqual(201, ('a,"b,c",'.repeat(100) + 'z').split(',(?=(?:[^"]*"[^"]*")*[^"]*$)').size());
for (Integer turn = 0; turn < 100; turn++) {
    Assert.areEqual('', 'x'.repeat(500).replaceAll('[^0-9]', ''));
}
Assert.isTrue(Limits.getCpuTime() < 200, 'CPU time: ' + Limits.getCpuTime());

//# case: large counts are not written out
Assert.isTrue(Pattern.matches('[\\p{L} ]{1,32000}', 'é '.repeat(16000)));
Assert.isFalse(Pattern.matches('.{0,32000}', 'a'.repeat(32001)));

//# case: lookaround may be repeated
Assert.areEqual('-b', 'ab'.replaceAll('a(?=b)+(?:)*', '-'));

//# case: the end of the last match stays put after an empty one
Assert.areEqual('-ab', 'ab'.replaceAll('\\G', '-'));
Assert.areEqual('--1 ', '  1 '.replaceAll('\\G ', '-'));

//# case: unix lines end only in a line feed
Assert.areEqual('>a\rb\n>c', 'a\rb\nc'.replaceAll('(?md)^', '>'));
Assert.areEqual('a\r', 'a\r'.replaceAll('(?d)a$', 'x'));

//# case: a group name is used once
//# fails: Named capturing group <x> is already defined
Pattern.compile('(?<x>a)(?<x>b)');
