//# case: a-request-keeps-what-it-is-given
HttpRequest request = new HttpRequest();
request.setEndpoint('https://service.invalid/a');
request.setMethod('POST');
request.setHeader('Accept', 'text/plain');
request.setBody('é');
Assert.areEqual('text/plain', request.getHeader('Accept'));
Assert.areEqual(2, request.getBodyAsBlob().size());
Assert.areEqual('System.HttpRequest[Endpoint=https://service.invalid/a, Method=POST]', '' + request);

//# case: with-no-mock-the-run-stops
//# fails: A callout has no mock: GET https://service.invalid/a
HttpRequest request = new HttpRequest();
request.setEndpoint('https://service.invalid/a');
request.setMethod('GET');
try {
    new Http().send(request);
} catch (Exception e) {
}

//# case: a-savepoint-bars-it
//# fails: All active Savepoints must be released before making callouts.
Savepoint point = Database.setSavepoint();
HttpRequest request = new HttpRequest();
request.setEndpoint('https://service.invalid/a');
request.setMethod('GET');
new Http().send(request);

//# case: a body is read in Java's character sets
for (List<String> row : new List<List<String>>{
    new List<String>{'ISO-8859-1', '80e9', '\u0080é'}, new List<String>{'windows-1252', '80e9', '€é'},
    new List<String>{'UTF-16', 'feff0068', 'h'}, new List<String>{'UTF-16', 'fffe6800', 'h'},
    new List<String>{'UTF-16', '0068', 'h'}
}) {
    HttpResponse reply = new HttpResponse();
    reply.setHeader('Content-Type', 'text/plain; charset=' + row[0]);
    reply.setBodyAsBlob(EncodingUtil.convertFromHex(row[1]));
    Assert.areEqual(row[2], reply.getBody());
}
