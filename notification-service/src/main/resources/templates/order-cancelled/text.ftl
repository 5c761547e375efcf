<#import "/parts/text.ftl" as layout>
<@layout.page name=order.customerName! number=order.number>
${t("order-cancelled.title" + partly?then(".part", ""))}. <#if reason == "NOT_PAID">${t("order-cancelled.not-paid")} </#if>${t("order-cancelled.text", order.number)}

<@layout.goods lines/>
<#if refundDue??>

${t("order-cancelled.refund", locale.money(refundDue, order.currency))}
</#if>
</@layout.page>
