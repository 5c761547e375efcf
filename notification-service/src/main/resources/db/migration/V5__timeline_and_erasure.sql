alter table notification add retry_at timestamptz;  -- while a failed attempt waits for the next

-- The id of the order that the event is about, or else the address in it, in lower case.
alter table webhook_delivery add about text collate "C";
update webhook_delivery
set about = coalesce(substring(body from '"orderId": ?"([^"]*)"'), lower(substring(body from '"email": ?"([^"]*)"')));
create index webhook_delivery_by_subject on webhook_delivery (about);

-- Digests of erased addresses and orders. A message from before that time leaves no trace.
create table erased (
  digest bytea primary key,
  at     timestamptz not null
);

-- What stands in place of an erased address is never mailed.
insert into erased values (sha256('erased@erased.invalid'), '9999-01-01Z');
