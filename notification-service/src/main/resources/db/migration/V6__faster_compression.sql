-- The default method takes several times as long.
alter table notification alter variables set compression lz4;
alter table webhook_delivery alter body set compression lz4;
