<#import "/parts/text.ftl" as layout>
<@layout.page>
We are sorry: we cannot fill order ${order.number}, because we do not have enough of the following in stock.

<#list order.shortLines as line>
${line.quantity} x ${line.title}<#if line.sku??> (${line.sku})</#if>
</#list>

No part of the order has been set aside for you.
</@layout.page>
