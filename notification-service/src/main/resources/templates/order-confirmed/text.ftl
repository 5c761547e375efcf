<#import "/parts/text.ftl" as layout>
<#assign money = locale.money currency = order.currency>
<@layout.page name=order.customerName! number=order.number>
${t("order-confirmed.title")}. ${t("order-confirmed.text", order.number)}

<#list order.lines as line>
${line.quantity} x ${line.title}<#if line.sku??> (${line.sku})</#if> ${t("order.at", money(line.unitPrice, currency))}: ${money(line.total, currency)}
</#list>

<#list order.sums as sum>
${t("order." + sum.kind)}: ${money(sum.amount, currency)}
</#list>
${t("order.total")}: ${money(order.total, currency)}
<#if order.includedTax??>
${t("order.included-tax", money(order.includedTax, currency))}
</#if>
${t("order-confirmed.payment." + order.paymentTerms)}
<@layout.address order.address/>
</@layout.page>
