<#import "/parts/text.ftl" as layout>
<@layout.page>
Thank you for your order. Order ${order.number} is confirmed, and we have set everything aside for you.

<#list order.lines as line>
${line.quantity} x ${line.title}<#if line.sku??> (${line.sku})</#if> at ${line.unitPrice}: ${line.total}
</#list>

<#list order.sums as sum>
${sum.label}: ${sum.amount}
</#list>
Total: ${order.total}
<#if order.includedTax??>
Includes tax of ${order.includedTax}
</#if>
Payment: by invoice
<#list order.address>

Delivery address:
<#items as part>
${part}
</#items>
</#list>
</@layout.page>
