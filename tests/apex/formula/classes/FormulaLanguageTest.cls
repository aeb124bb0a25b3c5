@IsTest
private class FormulaLanguageTest {
    static FormulaEval.FormulaBuilder builder(String text, String returns) {
        return Formula.builder()
            .withType(Account.SObjectType)
            .withReturnType(FormulaEval.FormulaReturnType.valueOf(returns))
            .withFormula(text);
    }

    static void check(String text, String returns, String expected) {
        Assert.areEqual(expected, '' + builder(text, returns).build().evaluate(new Account(Name = 'Acme')), text);
    }

    static void checkRefused(String text, String expected) {
        try {
            builder(text, 'DECIMAL').build();
            Assert.fail(text);
        } catch (FormulaValidationException refusal) {
            Assert.isTrue(refusal.getMessage().contains(expected), refusal.getMessage());
        }
    }

    @IsTest
    static void operators() {
        check('1 + 2 * 3 ^ 2', 'DECIMAL', '19');
        check('-2 ^ 2 - 1', 'DECIMAL', '3');
        check('10 - 4 - 3', 'DECIMAL', '3');
        check('2 ^ -1', 'DECIMAL', '0.5');
        check('"a" & Site + "b" /* note */', 'STRING', 'ab');
        check('"a" = "A" || !(1 <> 2)', 'BOOLEAN', 'false');
        check('Site = "" && Site <> "x"', 'BOOLEAN', 'true');
    }

    @IsTest
    static void blanks() {
        check('AnnualRevenue + 1', 'DECIMAL', 'null');
        check('AnnualRevenue < 1', 'BOOLEAN', 'false');
        check('BLANKVALUE(AnnualRevenue, 7)', 'DECIMAL', '7');
        check('ISBLANK(Site) && NOT(ISNULL(Site))', 'BOOLEAN', 'true');
        check('LEN(Parent.Name)', 'INTEGER', '0');
        check('IF(true, 1, 1 / 0)', 'INTEGER', '1');
        check('CASE(Name, "x", 1, "Acme", 2, 3)', 'INTEGER', '2');
    }

    @IsTest
    static void numbers() {
        check('ROUND(-1.45, 1)', 'DECIMAL', '-1.5');
        check('CEILING(-2.1) * 10 + MCEILING(-2.1)', 'DECIMAL', '-32');
        check('FLOOR(-2.9)', 'DECIMAL', '-2');
        check('MOD(-7, 3)', 'DECIMAL', '-1');
        check('MAX(1, 5, 3) + MIN(4, 2)', 'LONG', '7');
        check('TEXT(0.50) & TEXT(100)', 'STRING', '.5100');
        check('VALUE("1.5e1")', 'INTEGER', '15');
        check('ROUND(DISTANCE(GEOLOCATION(0, 0), GEOLOCATION(0, 1), "km"), 1)', 'DECIMAL', '111.2');
    }

    @IsTest
    static void texts() {
        check('LEFT(Name, 2) & MID(Name, 2, 2) & RIGHT(Name, 9)', 'STRING', 'AccmAcme');
        check('LPAD("7", 4, "ab") & RPAD(Name, 2)', 'STRING', 'aba7Ac');
        check('FIND("é", "aébé", 3)', 'INTEGER', '4');
        check('INITCAP(SUBSTITUTE("aB cD", "c", "xy"))', 'STRING', 'Ab Xyd');
        check('REGEX("é", "\\\\w") || !REGEX("a.b", "\\\\Qa.\\\\E\\\\p{Lower}")', 'BOOLEAN', 'false');
        check('REGEX(Name, "[A-Z][a-z]+") && !REGEX(Name, "cm")', 'BOOLEAN', 'true');
        check('CASESAFEID("001Ab00000CdEfG")', 'STRING', '001Ab00000CdEfGIAV');
        check('HYPERLINK("/x", Name)', 'STRING', '<a href="/x" target="_blank">Acme</a>');
    }

    @IsTest
    static void dates() {
        check('TEXT(ADDMONTHS(DATE(2023, 2, 28), 1))', 'STRING', '2023-03-31');
        check('DATE(2024, 3, 1) - DATEVALUE("2024-02-01")', 'INTEGER', '29');
        check('TEXT(DATETIMEVALUE("2024-03-09 18:00:00") + 0.5)', 'STRING', '2024-03-10 06:00:00Z');
        check('WEEKDAY(DATE(2024, 3, 9)) * 100 + ISOWEEK(DATE(2024, 3, 9))', 'INTEGER', '710');
        check('TEXT(TIMEVALUE("23:30:00.000") + 3600000)', 'STRING', '00:30:00.000');
        check('FORMATDURATION(90061, true)', 'STRING', '1:01:01:01');
        check('$User.Id <> "" && $Profile.Name = "System Administrator"', 'BOOLEAN', 'true');
    }

    @IsTest
    static void mistakesAreRefused() {
        checkRefused('1 +', 'end of formula');
        checkRefused('1 + Name', 'Incorrect parameter type');
        checkRefused('ROUND(1)', 'Incorrect number of parameters');
        checkRefused('Nmae', 'Field Nmae does not exist');
        checkRefused('Name', 'incompatible');
        checkRefused('('.repeat(5000) + '1' + ')'.repeat(5000), 'nested too deeply');
    }

    @IsTest
    static void templatesAndBlanksAsZero() {
        FormulaEval.FormulaInstance card = builder('"{!Name}" has {!NumberOfEmployees + 1}', 'STRING')
            .parseAsTemplate(true)
            .treatNumericNullAsZero(true)
            .build();
        Assert.areEqual('"Acme" has 1', card.evaluate(new Account(Name = 'Acme')));
        Assert.areEqual(new Set<String>{ 'Name', 'NumberOfEmployees' }, card.getReferencedFields());
    }
}
