//# case: mistakes-are-query-exceptions
static String refusal(String query) {
    Integer count = 1;
    Account probe = new Account();
    try {
        Database.query(query);
    } catch (QueryException e) {
        return e.getMessage().substringBefore('. If you');
    }
    return 'ran';
}
Assert.areEqual('No such column \'Nmae\' on entity \'Account\'', refusal('SELECT Nmae FROM Account'));
Assert.areEqual('unexpected token: \'FROM\'', refusal('SELECT Id, FROM Account'));
Assert.areEqual('unexpected token: \'<EOF>\'', refusal('SELECT Id FROM Account WHERE'));
Assert.areEqual('unexpected token: \'<EOF>\'', refusal(''));
Assert.areEqual('Variable does not exist: name', refusal('SELECT Id FROM Account WHERE Name = :name'));
Assert.areEqual('Variable does not exist: probe.Name', refusal('SELECT Id FROM Account WHERE Name = :probe.Name'));
Assert.areEqual('Invalid bind expression type of Integer for column of type String', refusal('SELECT Id FROM Account WHERE Name = :count'));
Assert.areEqual('Only variable references are allowed in dynamic SOQL/SOSL.', refusal('SELECT Id FROM Account LIMIT :count + 1'));
Assert.areEqual('use countQuery() for [select count()...] queries', refusal('SELECT COUNT() FROM Account'));
Assert.areEqual('SOQL statements can not be longer than 100000 characters', refusal(' '.repeat(100001)));

//# case: the-list-has-the-queried-type
insert new Account(Name = 'a');
Object found = Database.query('select name from account');
Assert.isTrue(found instanceof List<Account>);
Account one = Database.query('SELECT Name FROM Account');
Assert.areEqual('a', one.Name);

//# case: bind-keys-ignore-case
insert new Account(Name = 'a');
Assert.areEqual(1, Database.countQueryWithBinds('SELECT COUNT() FROM Account WHERE Name = :NAME', new Map<String, Object>{ 'name' => 'a' }, AccessLevel.USER_MODE));

//# case: a-missing-bind-key
//# fails: Key 'name' does not exist in the bindMap
String name = 'a';
Database.queryWithBinds('SELECT Id FROM Account WHERE Name = :name', new Map<String, Object>(), AccessLevel.SYSTEM_MODE);

//# case: two-access-levels
//# fails: SecurityException: Cannot use the WITH AccessLevel clause
Database.query('SELECT Id FROM Account WITH USER_MODE', AccessLevel.USER_MODE);

//# case: the-query-limit
//# fails: Too many SOQL queries: 101
for (Integer i = 0; i <= 100; i++) { Database.countQuery('SELECT COUNT() FROM Account LIMIT ' + i); }

//# case: a-locator-reads-late
List<Account> accounts = new List<Account>();
for (Integer i = 0; i < 450; i++) { accounts.add(new Account(Name = 'a')); }
insert accounts;
Database.QueryLocator locator = Database.getQueryLocator([SELECT Name FROM Account WHERE Name = 'a']);
Assert.areEqual('SELECT Name FROM Account WHERE Name = \'a\'', locator.getQuery());
Assert.areEqual(450, Limits.getQueryLocatorRows());
delete accounts[0];
update new Account(Id = accounts[1].Id, Name = 'b');
insert new Account(Name = 'a');
Assert.areEqual('b', locator.iterator().next().get('Name'));
Integer count = 0;
for (SObject record : (Iterable<SObject>) locator) { count++; }
Assert.areEqual(449, count);

//# case: a-locator-cannot-lock
//# fails: Locking is implied
Database.getQueryLocator('SELECT Id FROM Account FOR UPDATE');

//# case: cursors
List<Account> accounts = new List<Account>();
for (String name : 'a b c d e'.split(' ')) { accounts.add(new Account(Name = name)); }
insert accounts;
Database.Cursor cursor = Database.getCursor('SELECT Name FROM Account ORDER BY Name');
Database.PaginationCursor pages = Database.getPaginationCursor('SELECT Name FROM Account ORDER BY Name');
delete accounts[1];
Assert.areEqual(5, cursor.getNumRecords());
List<Account> fetched = cursor.fetch(1, 2);
Assert.areEqual(1, fetched.size());
Assert.areEqual('c', fetched[0].Name);
Database.CursorFetchResult page = pages.fetchPage(0, 2);
Assert.areEqual('c', page.getRecords()[1].get('Name'));
Assert.areEqual(3, page.getNextIndex());
Assert.areEqual(1, page.getNumDeletedRecords());
Assert.areEqual(1, pages.fetchDeleted(0, 5));

//# case: fetching-past-the-end
//# fails: Fetch beyond bound detected: 3
Database.getCursor('SELECT Id FROM Account').fetch(1, 2);

//# case: searches
insert new List<SObject>{
    new Account(Name = 'Blue Harbour Ltd'), new Account(Name = 'Harbour Blue', Site = 'north'),
    new Contact(LastName = 'Wren', Email = 'wren@harbour.example')
};
static String counts(String search) {
    List<List<SObject>> found = Search.query('FIND ' + search + ' RETURNING Account(Name), Contact');
    return found[0].size() + ' ' + found[1].size();
}
Assert.areEqual('2 1', counts('{harb*}'));
Assert.areEqual('0 0', counts('{harb}'));
Assert.areEqual('2 0', counts('{harbour} IN NAME FIELDS'));
Assert.areEqual('1 0', counts('{"blue harbour"}'));
Assert.areEqual('1 1', counts('{(blue AND NOT north) OR wr?n}'));
Assert.areEqual('0 1', counts('\'wren@harbour.example\' IN EMAIL FIELDS'));
List<Account> accounts = [FIND :'blue' RETURNING Account(Name ORDER BY Name DESC LIMIT 1)][0];
Assert.areEqual('Harbour Blue', accounts[0].Name);
Assert.areEqual(2, Search.find('FIND {blue} RETURNING Account').get('Account').size());

//# case: a-search-needs-two-characters
//# fails: search term must be longer than one character
Object found = [FIND 'a*' RETURNING Account];

//# case: a-block-binds-its-variable-in-any-spelling
insert new Account(Name = 'Kestrel');
String query;
{
    String wanted = 'Kestrel';
    query = 'SELECT Id FROM Account WHERE Name = : WANTED';
}
String other = 'Merlin';
Assert.areEqual(1, Database.query(query).size());

//# case: a very long search term loses its operators, and a longer one finds nothing
insert new Account(Name = 'Kestrel');
List<Integer> found = new List<Integer>();
for (Integer words : new List<Integer>{ 400, 800, 2000 }) {
    String term = 'zz AND '.repeat(words) + 'kestrel';
    found.add([FIND :term RETURNING Account][0].size());
}
Assert.areEqual(new List<Integer>{ 0, 1, 0 }, found);
