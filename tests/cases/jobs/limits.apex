//# case: synchronous-caps
Assert.areEqual(100, Limits.getLimitQueries());
Assert.areEqual(6000000, Limits.getLimitHeapSize());
Assert.areEqual(150, Limits.getLimitDMLStatements());

//# case: heap-size-follows-what-is-held
Integer before = Limits.getHeapSize();
String text = 'x'.repeat(100000);
Assert.areEqual(100, (Limits.getHeapSize() - before) / 1000);
text = null;
Assert.isTrue(Limits.getHeapSize() - before < 1000);

//# case: too-many-queueables
//# fails: System.LimitException: Too many queueable jobs added to the queue: 51
public class Idle implements Queueable {
    public void execute(QueueableContext context) {}
}
for (Integer i = 0; i < 51; i++) {
    System.enqueueJob(new Idle());
}

//# case: an-instance-can-be-too-big
//# fails: Batchable instance is too big: Heavy
public class Heavy implements Queueable {
    public String load = 'x'.repeat(6500000);
    public void execute(QueueableContext context) {}
}
System.enqueueJob(new Heavy());

//# case: a-finalizer-needs-a-queueable
//# fails: System.attachFinalizer(Finalizer) is not allowed in this context
public class Last implements Finalizer {
    public void execute(FinalizerContext context) {}
}
System.attachFinalizer(new Last());

//# case: abort-of-an-unknown-job
//# fails: Job does not exist or is already aborted.
System.abortJob('707000000000001');

//# case: reading-a-limit-does-not-put-off-its-check
//# fails: Apex heap size too large
List<String> held = new List<String>();
for (Integer i = 0; i < 30000; i++) {
    held.add('x'.repeat(1000));
    Limits.getCpuTime();
}

//# case: a built-in pays for what it reads, however little it gives
String spaces = ' '.repeat(200000), tags = '<b>'.repeat(70000), digits = '7'.repeat(9000);
JSONParser parser = JSON.createParser('"' + spaces + '"');
parser.nextToken();
for (Integer call = 0; call < 7; call++) {
    Integer before = Limits.getCpuTime();
    for (Integer turn = 0; turn < 10; turn++) {
        switch on call {
            when 0 { String.isBlank(spaces); }
            when 1 { tags.stripHtmlTags(); }
            when 2 { parser.getText(); }
            when 3 { TimeZone.getTimeZone(spaces); }
            when 4 { Decimal.valueOf(digits); }
            when 5 { JSON.deserializeUntyped(digits); }
            when 6 { Messaging.renderEmailTemplate(null, null, new List<String>{ spaces }); }
        }
    }
    Assert.isTrue(Limits.getCpuTime() - before >= 3, 'call ' + call);
}
