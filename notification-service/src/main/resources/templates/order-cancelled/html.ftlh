<#import "/parts/html.ftlh" as layout>
<#assign text = t("order-cancelled.text", order.number)>
<@layout.page title=t("order-cancelled.title" + partly?then(".part", "")) preview=text name=order.customerName! number=order.number>
<p><#if reason == "NOT_PAID">${t("order-cancelled.not-paid")} </#if>${text}</p>
<@layout.banner order.number t("order.status") t("order-cancelled.status")/>
<@layout.goods lines/>
<#if refundDue??><p><b>${t("order-cancelled.refund", locale.money(refundDue, order.currency))}</b></p></#if>
</@layout.page>
