-- From some twenty lines on, an order is compressed. The default method takes several times as long.
alter table orders alter details set compression lz4;
