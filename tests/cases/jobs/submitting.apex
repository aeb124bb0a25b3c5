//# case: system types that cannot be serialised
public class Holder implements Queueable {
    public Object held;
    public void execute(QueueableContext context) {}
}
List<Object> values = new List<Object>{
    new Version(1, 2), new Dom.Document(), new List<Database.LeadConvert>{ new Database.LeadConvert() }
};
List<String> refused = new List<String>();
for (Object value : values) {
    Holder job = new Holder();
    job.held = value;
    try {
        System.enqueueJob(job);
    } catch (SerializationException e) {
        refused.add(e.getMessage().substringAfter('Not Serializable: ').toLowerCase());
    }
}
Assert.areEqual(
    'system.version dom.document com/salesforce/api/fast/list$$lcom/salesforce/api/database/leadconvert$$r',
    String.join(refused, ' ')
);

//# case: Apex cannot publish a BatchApexErrorEvent
Assert.isFalse(EventBus.publish(new BatchApexErrorEvent()).isSuccess());

//# case: scheduling and aborting without end runs out of time
//# fails: Apex CPU time limit exceeded
class Idle implements Schedulable {
    public void execute(SchedulableContext context) {}
}
while (true) {
    System.abortJob(System.schedule('Again', '0 0 9 * * ?', new Idle()));
}
