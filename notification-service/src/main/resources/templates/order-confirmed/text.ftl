<#import "/parts/text.ftl" as layout>
<@layout.page name=order.customerName! number=order.number>
${t("order-confirmed.title")}. ${t("order-confirmed.text", order.number)}

<#list order.lines as line>
${line.quantity} x ${line.title}<#if line.sku??> (${line.sku})</#if> ${t("order.at", locale.money(line.unitPrice, order.currency))}: ${locale.money(line.total, order.currency)}
</#list>

<#list order.sums as sum>
${t("order." + sum.kind)}: ${locale.money(sum.amount, order.currency)}
</#list>
${t("order.total")}: ${locale.money(order.total, order.currency)}
<#if order.includedTax??>
${t("order.included-tax", locale.money(order.includedTax, order.currency))}
</#if>
${t("order-confirmed.payment." + order.paymentTerms)}
<@layout.address order.address/>
</@layout.page>
